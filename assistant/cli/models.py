"""`inkshift models`, and fetching models on first use."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from assistant.cli.arguments import Commands, add_command
from assistant.cli.output import format_table, tell
from assistant.cli.progress import is_terminal, show
from assistant.errors import ModelError
from assistant.models.added import backbones, is_backbone
from assistant.models.disk import format_size
from assistant.models.manifest import BASES, MODELS, Need, default_base, for_everything
from assistant.models.store import ModelStore, Plan, State, Status
from assistant.paths import models_folder
from assistant.rewriting.universal.installation import NAME as USE
from assistant.rewriting.universal.installation import EncoderInstallation
from assistant.userdata.preferences.store import stored_options


def register(commands: Commands) -> None:
    parser = add_command(commands, "models", _list, "list, download, import or remove models")
    parser.set_defaults(json=False)
    actions = parser.add_subparsers(metavar="ACTION")
    names = ", ".join([*MODELS, USE])

    listing = add_command(actions, "list", _list, "show the models and whether they are ready")
    listing.add_argument("--json", action="store_true", help="print JSON")

    summary = "fetch models ahead, and repair damaged ones"
    download = add_command(actions, "download", _download, summary)
    download.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{names} (default: all that this computer uses)"
    )
    download.add_argument("--all", action="store_true", help=f"every model but {USE}")

    summary = "take models from a folder, with no network"
    importing = add_command(actions, "import", _import, summary)
    importing.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a models folder, a Hub cache or a clone"
    )

    remove = add_command(actions, "remove", _remove, "delete a model from this computer")
    remove.add_argument("name", metavar="NAME", help=names)


def ensure(store: ModelStore, needs: Iterable[Need], *, ask: bool = True) -> None:
    """Make `needs` ready, saying first what that takes. Silent if they are ready already."""
    needs = list(needs)
    plan = store.plan(needs)
    if plan:
        announce(store, plan, ask=ask)
        show(store.install(needs))


def announce(store: ModelStore, plan: Plan, *, ask: bool = True) -> None:
    """Say what `plan` takes. Raises if it is bound to fail, or if the user declines."""
    # Before anything is printed, so that being offline or out of space is a single line.
    store.preflight(plan)
    tell(plan.description)
    if ask and plan.download_bytes and is_terminal(sys.stdin) and is_terminal(sys.stderr):
        print("Download now? [Y/n] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        if not answer or answer.strip().lower() not in ("", "y", "yes"):
            raise ModelError("nothing was downloaded; run `inkshift models download` when ready")


def open_store() -> ModelStore:
    return ModelStore(models_folder())


def _list(args: argparse.Namespace) -> int:
    store = open_store()
    statuses = [store.status(name) for name in store.models]
    if args.json:
        print(json.dumps([_to_json(status) for status in statuses]))
        return 0
    rows = [("NAME", "SOURCE", "CONVERTED", "DOWNLOAD", "ON DISK", "REPOSITORY")]
    for status in statuses:
        model = status.model
        name = f"{model.name} (default)" if model.name == default_base() else model.name
        sizes = format_size(model.size), format_size(status.disk_bytes)
        rows.append((name, status.source, status.converted, *sizes, model.repository))
    print(format_table(rows))
    if size := EncoderInstallation(store.root).size():
        print(f"\nThe Universal Sentence Encoder ({USE}) takes {format_size(size)}.")
    print(f"\nFolder: {store.root}")
    for backbone in backbones():
        trained = ", ".join(backbone.built) or "no styles yet"
        print(f"Added: {backbone.name}, from {backbone.origin} ({trained})")
    return 0


def _to_json(status: Status) -> dict[str, Any]:
    model = status.model
    return {
        "name": model.name,
        "purpose": model.purpose,
        "default": model.name == default_base(),
        "repository": model.repository,
        "revision": model.revision,
        "licence": model.licence,
        "source": status.source,
        "converted": status.converted,
        "download_bytes": model.size,
        "disk_bytes": status.disk_bytes,
    }


def _download(args: argparse.Namespace) -> int:
    store = open_store()
    base = stored_options(lambda message: tell(f"warning: {message}")).model
    used = [need.model for need in for_everything(base if base in BASES else default_base())]
    names = list(dict.fromkeys([*args.names, *store.models] if args.all else args.names or used))
    # An unknown name fails before any work.
    checks = {name: store.verify(name) for name in names if name != USE}
    if USE in names:
        show(EncoderInstallation(store.root).download())
    needs = []
    for name, check in checks.items():
        source = show(check).source
        needs.append(Need(name, converted=not is_backbone(name)))
        # A converted scorer no longer needs its source; a base does, for training.
        if name in BASES or source is not State.MISSING:
            needs.append(Need(name, converted=False))
    ensure(store, needs, ask=False)
    print(f"Ready: {', '.join(names)}")
    return 0


def _import(args: argparse.Namespace) -> int:
    names = show(open_store().import_folder(args.folder.expanduser()))
    print(f"Imported: {', '.join(names)}")
    return 0


def _remove(args: argparse.Namespace) -> int:
    store = open_store()
    if args.name == USE:
        installation = EncoderInstallation(store.root)
        size, removal = installation.size(), installation.remove()
    else:
        size, removal = store.status(args.name).disk_bytes, store.remove(args.name)
    show(removal)
    print(f"Removed {args.name} ({format_size(size)})" if size else f"{args.name} is not installed")
    return 0
