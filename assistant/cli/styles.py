"""`inkshift styles`."""

import argparse
from pathlib import Path
from typing import Any

from assistant.cli import backbones, new_style
from assistant.cli.arguments import Commands, add_command
from assistant.cli.lines import write_json
from assistant.cli.output import tell
from assistant.styles.card import card_fields
from assistant.styles.pool import Style, find_style, styles


def register(commands: Commands) -> None:
    summary = "list, create, retrain, rebuild, export, import or remove styles"
    parser = add_command(commands, "styles", _list, summary)
    parser.set_defaults(json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    listing = add_command(actions, "list", _list, "show every style")
    listing.add_argument("--json", action="store_true", help="print JSON, with each style's card")

    new_style.register(actions)
    backbones.register(actions)

    export = add_command(actions, "export", _export, "save a style as one file, to share")
    export.add_argument("name", metavar="NAME")
    target = export.add_mutually_exclusive_group()
    target.add_argument("file", nargs="?", metavar="FILE", help="default: NAME.inkstyle")
    target.add_argument("-o", "--output", metavar="FILE", help="the same as FILE")
    export.add_argument(
        "--with-pairs", action="store_true", help="include the text that it was trained on"
    )

    importing = add_command(actions, "import", _import, "add a style from an exported file")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--name", help="call it this, in place of its own name")

    remove = add_command(actions, "remove", _remove, "erase a style of yours, with its pairs")
    remove.add_argument("name", metavar="NAME")


def _list(args: argparse.Namespace) -> int:
    pool = styles().values()
    if args.json:
        write_json([_to_json(style) for style in pool])
        return 0
    width = max((len(style.name) for style in pool), default=0)
    for style in pool:
        origin = "" if style.shipped else f" (yours, for {_bases(style)})"
        print(f"{style.name:{width}}  {style.description}{origin}")
    return 0


def _bases(style: Style) -> str:
    return " and ".join(filter(None, (", ".join(style.bases[:-1]), *style.bases[-1:])))


def _to_json(style: Style) -> dict[str, Any]:
    card = card_fields(style.card, style.bases)
    del card["format"]
    return {"name": style.name, **card, "shipped": style.shipped}


def _export(args: argparse.Namespace) -> int:
    from assistant.styles.archive import SUFFIX, export_style

    style = find_style(args.name)
    path = Path(args.file or args.output or ".")
    if path.is_dir():
        path /= style.name + SUFFIX
    export_style(style, path, with_pairs=args.with_pairs)
    tell(f"Exported {style.name} to {path}.")
    return 0


def _import(args: argparse.Namespace) -> int:
    from assistant.styles.archive import import_style

    style = import_style(args.file, args.name, number=True)
    tell(f"Imported as {style.name}, for {_bases(style)}.")
    return 0


def _remove(args: argparse.Namespace) -> int:
    from assistant.styles.installing import remove

    tell(f"Removed {remove(args.name)}.")
    return 0
