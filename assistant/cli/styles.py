"""`inkshift styles`."""

import argparse
from typing import Any

from assistant.cli.lines import write_json
from assistant.styles.pool import styles


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser("styles", help="list the styles")
    parser.set_defaults(run=_list, json=False)
    listing = parser.add_subparsers(metavar="ACTION").add_parser("list", help="show every style")
    listing.add_argument("--json", action="store_true", help="print JSON")


def _list(args: argparse.Namespace) -> int:
    rows = [{"name": style.name, "description": style.description} for style in styles().values()]
    if args.json:
        write_json(rows)
    else:
        for row in rows:
            print(f"{row['name']}  {row['description']}")
    return 0
