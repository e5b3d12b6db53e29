"""Exports and imports choices, and words what was done."""

import re
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import Destination, FileKind, reading
from assistant.text.documents.formats import ZIP
from assistant.text.examples.pairs import MOST_BYTES, parse_table, table_text
from assistant.text.examples.records import is_json
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.jsonl import from_jsonl, to_jsonl
from assistant.userdata.choices.spreadsheet import EXPORT_HEADER, from_export, from_table, to_csv
from assistant.userdata.choices.store import ChoiceStore

_EXPORT = FileKind("an export of choices", (".jsonl", ".csv"), rb'\{"style": .*"chosen": ')
_JSON_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]{0,64}[\[{]")  # in UTF-8 or UTF-16


def export_choices(store: ChoiceStore, path: Path) -> str:
    """As CSV if the name ends so, and otherwise as JSON lines."""
    if re.fullmatch(r"\.(xlsx?|ods|tsv)", path.suffix, re.IGNORECASE):
        raise InputError(f"cannot export as {path.suffix}; end the name with .csv or .jsonl")
    destination, choices = Destination(path, _EXPORT), store.all()
    content = to_csv(choices) if path.suffix.lower() == ".csv" else to_jsonl(choices)
    return destination.save(content) or f"Exported {counted(len(choices))} to {path}."


def import_choices(store: ChoiceStore, path: Path) -> str:
    """All or none."""
    with reading(path) as file:
        content = file.read(MOST_BYTES + 1)
        # An export has no limit, since whatever was exported must come back.
        if content.startswith(EXPORT_HEADER) or _JSON_START.match(content):
            content += file.read()
    choices = parse_choices(content, str(path))
    if not choices:
        raise InputError(f"{path} holds no choices")
    added = store.merge(choices)
    skipped = f" and skipped {len(choices) - added:,} already stored" * (added < len(choices))
    return f"Imported {counted(added)}{skipped}."


def parse_choices(content: bytes, name: str) -> list[Choice]:
    if (choices := from_export(content)) is not None:
        return choices
    if _JSON_START.match(content) or (len(content) <= MOST_BYTES and not content.startswith(ZIP)):
        text = table_text(content, name)
        if not text.strip():
            return []
        if is_json(text, name):
            return from_jsonl(text, name)
    return list(from_table(parse_table(content, name)))


def counted(number: int) -> str:
    return "1 choice" if number == 1 else f"{number:,} choices"
