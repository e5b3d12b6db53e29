"""`inkshift styles`."""

import argparse
import sys
from pathlib import Path
from typing import Any

from assistant.cli import backbones, new_style
from assistant.cli.lines import write_json
from assistant.styles.card import card_fields
from assistant.styles.pool import Style, find_style, styles


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    summary = "list, create, rebuild, export, import or remove styles"
    parser = commands.add_parser("styles", help=summary, description=summary)
    parser.set_defaults(run=_list, json=False)
    actions = parser.add_subparsers(metavar="ACTION")

    listing = actions.add_parser("list", help="show every style")
    listing.add_argument("--json", action="store_true", help="print JSON, with each style's card")

    new_style.register(actions)
    backbones.register(actions)

    export = actions.add_parser("export", help="save a style as one file, to share")
    export.add_argument("name", metavar="NAME")
    target = export.add_mutually_exclusive_group()
    target.add_argument("file", nargs="?", metavar="FILE", help="default: NAME.inkstyle")
    target.add_argument("-o", "--output", metavar="FILE", help="the same as FILE")
    export.add_argument(
        "--with-pairs", action="store_true", help="include the text that it was trained on"
    )
    export.set_defaults(run=_export)

    importing = actions.add_parser("import", help="add a style from an exported file")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--name", help="call it this, in place of its own name")
    importing.set_defaults(run=_import)

    remove = actions.add_parser("remove", help="erase a style of yours, with its pairs")
    remove.add_argument("name", metavar="NAME")
    remove.set_defaults(run=_remove)


def _list(args: argparse.Namespace) -> int:
    pool = styles().values()
    if args.json:
        write_json([_to_json(style) for style in pool])
        return 0
    width = max((len(style.name) for style in pool), default=0)
    for style in pool:
        origin = "" if style.shipped else f" (yours, for {' and '.join(style.bases)})"
        print(f"{style.name:{width}}  {style.description}{origin}")
    return 0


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
    print(f"Exported {style.name} to {path}.", file=sys.stderr)
    return 0


def _import(args: argparse.Namespace) -> int:
    from assistant.styles.archive import import_style

    style = import_style(args.file, args.name, number=True)
    print(f"Imported as {style.name}, for {' and '.join(style.bases)}.", file=sys.stderr)
    return 0


def _remove(args: argparse.Namespace) -> int:
    from assistant.styles.installing import remove

    print(f"Removed {remove(args.name)}.", file=sys.stderr)
    return 0
