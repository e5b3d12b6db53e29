"""Choices as JSON lines in UTF-8, for export and import."""

import codecs
import json
from collections.abc import Iterable

from assistant.choices.choice import Choice
from assistant.errors import InputError


def to_jsonl(choices: Iterable[Choice]) -> bytes:
    lines = (json.dumps(choice.to_json(), ensure_ascii=False) + "\n" for choice in choices)
    return "".join(lines).encode()


def from_jsonl(data: bytes, name: str) -> list[Choice]:
    """Every choice in `data`, or an InputError that names the first bad line of file `name`."""
    choices = []
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), start=1):
        if line.strip():
            try:
                choices.append(_parse(line))
            except InputError as error:
                raise InputError(f"{name}, line {number}: {error}") from None
    return choices


def _parse(line: bytes) -> Choice:
    try:
        row = json.loads(line.decode())
    except UnicodeDecodeError:
        raise InputError("not UTF-8 text") from None
    except (ValueError, RecursionError):
        raise InputError("not valid JSON") from None
    return Choice.from_json(row)
