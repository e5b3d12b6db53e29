"""Choices as JSON lines in UTF-8, for export and import."""

import json
from collections.abc import Iterable, Iterator

from assistant.errors import InputError
from assistant.userdata.choices.choice import Choice


def to_jsonl(choices: Iterable[Choice]) -> bytes:
    lines = (json.dumps(choice.to_json(), ensure_ascii=False) + "\n" for choice in choices)
    return "".join(lines).encode()


def from_jsonl(text: str, name: str) -> list[Choice]:
    """Every choice in `text`, or an InputError that names the first bad line of file `name`."""
    choices = []
    for place, row in _rows(text):
        try:
            choices.append(Choice.from_json(_parse(row) if isinstance(row, str) else row))
        except InputError as error:
            raise InputError(f"{name}, {place}: {error}") from None
    return choices


def _rows(text: str) -> Iterator[tuple[str, object]]:
    """Each line as it is, or the items of a file that is one JSON value."""
    try:
        whole = _parse(text)
    except InputError:
        whole = None
    if isinstance(whole, list):
        yield from ((f"item {number}", row) for number, row in enumerate(whole, start=1))
    elif isinstance(whole, dict):
        yield "line 1", whole
    else:
        lines = enumerate(text.split("\n"), start=1)
        yield from ((f"line {n}", line) for n, line in lines if line.strip("\ufeff \t"))


def _parse(line: str) -> object:
    try:
        return json.loads(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise InputError("not valid JSON") from None
