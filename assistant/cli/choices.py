"""`inkshift choices`: list, export, import and forget what the user has picked."""

import argparse
import sys
from pathlib import Path

from assistant.choices.jsonl import from_jsonl, to_jsonl
from assistant.choices.store import ChoiceStore
from assistant.errors import InputError
from assistant.saving import read_file, save_atomically


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "list, export, import or forget the rewrites you have chosen"
    parser = commands.add_parser("choices", help=summary, description=summary)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    actions.add_parser("list", help="print every choice as a JSON line").set_defaults(run=_list)

    export = actions.add_parser("export", help="write every choice to a JSONL file")
    export.add_argument("file", type=Path, metavar="FILE")
    export.set_defaults(run=_export)

    import_ = actions.add_parser("import", help="add the choices in a JSONL file, all or none")
    import_.add_argument(
        "file", type=Path, metavar="FILE", help='lines of {"style", "source", "chosen"}'
    )
    import_.set_defaults(run=_import)

    actions.add_parser("forget", help="erase every choice from disk").set_defaults(run=_forget)


def _list(args: argparse.Namespace) -> int:
    # Bytes, because JSON lines are UTF-8 whatever the terminal's encoding is.
    sys.stdout.buffer.write(to_jsonl(ChoiceStore().all()))
    sys.stdout.buffer.flush()
    return 0


def _export(args: argparse.Namespace) -> int:
    store = ChoiceStore()
    if args.file.resolve() == store.path.resolve():
        raise InputError(f"{args.file} is where the choices are kept; export to another file")
    choices = store.all()
    save_atomically(args.file, to_jsonl(choices))
    print(f"Exported {_count(len(choices))} to {args.file}.", file=sys.stderr)
    return 0


def _import(args: argparse.Namespace) -> int:
    choices = from_jsonl(read_file(args.file), str(args.file))
    if not choices:
        raise InputError(f"{args.file} holds no choices")
    added = ChoiceStore().merge(choices)
    skipped = f" and skipped {len(choices) - added} already stored" if added < len(choices) else ""
    print(f"Imported {_count(added)}{skipped}.", file=sys.stderr)
    return 0


def _forget(args: argparse.Namespace) -> int:
    print(f"Erased {_count(ChoiceStore().forget())}.", file=sys.stderr)
    return 0


def _count(number: int) -> str:
    return "1 choice" if number == 1 else f"{number} choices"
