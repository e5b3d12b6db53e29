"""Exports and imports choices, and words what was done."""

import codecs
import re
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import Destination, FileKind, read_file
from assistant.text.examples.pairs import parse_table
from assistant.text.examples.records import is_json
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.jsonl import from_jsonl, to_jsonl
from assistant.userdata.choices.spreadsheet import from_export, from_table, to_csv
from assistant.userdata.choices.store import ChoiceStore

_EXPORT = FileKind("an export of choices", (".jsonl", ".csv"), rb'\{"style": .*"chosen": ')
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_GLANCE = 4096  # bytes


def export_choices(store: ChoiceStore, path: Path) -> str:
    """As CSV if the name ends so, and otherwise as JSON lines."""
    if re.fullmatch(r"\.(xlsx?|ods|tsv)", path.suffix, re.IGNORECASE):
        raise InputError(f"cannot export as {path.suffix}; end the name with .csv or .jsonl")
    destination, choices = Destination(path, _EXPORT), store.all()
    content = to_csv(choices) if path.suffix.lower() == ".csv" else to_jsonl(choices)
    return destination.save(content) or f"Exported {counted(len(choices))} to {path}."


def import_choices(store: ChoiceStore, path: Path) -> str:
    """All or none."""
    choices = parse_choices(read_file(path), str(path))
    if not choices:
        raise InputError(f"{path} holds no choices")
    added = store.merge(choices)
    skipped = f" and skipped {len(choices) - added:,} already stored" * (added < len(choices))
    return f"Imported {counted(added)}{skipped}."


def parse_choices(content: bytes, name: str) -> list[Choice]:
    if (choices := from_export(content)) is not None:
        return choices
    codec = "utf-16" if content.startswith(_UTF16) else "utf-8-sig"
    start = content[:_GLANCE].decode(codec, errors="replace")
    if not start.strip() and len(content) <= _GLANCE:
        return []
    if not is_json(start, name):
        return list(from_table(parse_table(content, name)))
    if codec == "utf-16":  # which is what Windows PowerShell makes of `choices list > FILE`
        try:
            content = content.decode(codec).encode()
        except UnicodeDecodeError:
            raise InputError(f"{name} is cut short or is not text; save it as UTF-8") from None
    return from_jsonl(content, name)


def counted(number: int) -> str:
    return "1 choice" if number == 1 else f"{number:,} choices"
