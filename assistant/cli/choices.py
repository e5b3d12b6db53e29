"""`inkshift choices`: list, export, import, pause and forget what the user has picked."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from assistant.cli.arguments import Commands, add_command
from assistant.cli.output import tell
from assistant.userdata.choices.jsonl import to_jsonl
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.preferences import store as settings


def register(commands: Commands) -> None:
    summary = "list, export, import, pause or forget the rewrites you have chosen"
    parser = commands.add_parser("choices", help=summary, description=summary)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    add_command(actions, "list", _list, "print every choice as a JSON line")

    export = add_command(actions, "export", _export, "write every choice to a file")
    export.add_argument("file", type=Path, metavar="FILE", help="CSV if it ends so, else JSONL")

    import_ = add_command(actions, "import", _import, "add the choices in a file, all or none")
    import_.add_argument(
        "file", type=Path, metavar="FILE", help="JSONL, CSV or .xlsx, with style, source and chosen"
    )

    pause = add_command(actions, "pause", _set_paused, "stop recording choices in the window")
    pause.set_defaults(paused=True)
    resume = add_command(actions, "resume", _set_paused, "record choices again")
    resume.set_defaults(paused=False)

    summary = "erase every choice, and what was trained on them, without asking"
    forget = add_command(actions, "forget", _forget, summary)
    adapters = forget.add_mutually_exclusive_group()
    adapters.add_argument(
        "--keep-adapters", action="store_true", help="keep what styles have learned from them"
    )
    adapters.add_argument("--adapters", action="store_true", help="remove that too (the default)")


def _list(args: argparse.Namespace) -> int:
    # Bytes, because JSON lines are UTF-8 whatever the terminal's encoding is.
    sys.stdout.buffer.write(to_jsonl(ChoiceStore().all()))
    sys.stdout.buffer.flush()
    return 0


def _export(args: argparse.Namespace) -> int:
    from assistant.userdata.choices.files import export_choices

    tell(export_choices(ChoiceStore(), args.file))
    return 0


def _import(args: argparse.Namespace) -> int:
    from assistant.userdata.choices.files import import_choices

    tell(import_choices(ChoiceStore(), args.file))
    return 0


def _set_paused(args: argparse.Namespace) -> int:
    path = settings.settings_path()
    settings.save(path, replace(settings.load(path, tell), paused=args.paused), tell)
    tell("Recording of choices is paused." if args.paused else "Choices are being recorded.")
    return 0


def _forget(args: argparse.Namespace) -> int:
    from assistant.userdata.choices.forgetting import forget_everything

    tell(forget_everything(ChoiceStore(), keep_adapters=args.keep_adapters))
    return 0
