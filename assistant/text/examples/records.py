"""A table from JSON or JSON lines."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from assistant.errors import InputError
from assistant.text.examples.headings import role_of
from assistant.text.examples.table import MOST_COLUMNS, MOST_ROWS, Table, rows_of, too_many_rows

SUFFIXES = (".jsonl", ".json", ".ndjson")

# No line of JSON starts so, since a string cannot hold a line break.
_REMARK = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_START = re.compile(r'\s*(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*[,\]])')
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json(text: str, name: str) -> bool:
    text = _REMARK.sub("", text).lstrip()
    if PurePath(name).suffix.lower() in SUFFIXES and re.match(r'[\[{]|".*"\s*(\n|\Z)', text):
        return not re.match(r'"[^"\n]*" *[,;\t|]', text)  # which is CSV under the wrong name
    return bool(_START.match(text))


def json_table(text: str, name: str) -> Table:
    """The keys of objects become a header. A list is a row, and a string is a row of one cell."""
    records = list(_records(text, name))
    if len(records) > MOST_ROWS:
        raise too_many_rows(name)
    has_keys = bool(records) and isinstance(records[0][1], dict)
    keys: dict[str, str] = {}
    lines = []
    for place, record in ((at, each) for at, whole in records for each in _unfolded(whole)):
        if isinstance(record, dict) != has_keys:
            raise InputError(f"{name}, {place}: it is not of the same form as the first")
        if has_keys:
            fields = _fields(record)
            for key in fields:
                if len(keys) < MOST_COLUMNS:
                    keys.setdefault(key.strip().casefold(), key)
            folded = {key.strip().casefold(): value for key, value in fields.items()}
            record = [folded.get(key) for key in keys]
        values = record if isinstance(record, list) else [record]
        cells = [value if isinstance(value, str) else "" for value in values]
        if any(map(_SURROGATE.search, cells)):
            raise InputError(f"{name}, {place}: a \\u escape is only half of a character")
        lines.append((place, cells))
    header = [("the keys", list(keys.values()))] if has_keys else []
    return Table(name, rows_of([*header, *lines], name), has_keys)


def _unfolded(record: Any) -> Iterator[Any]:
    """An object with a list of targets gives one object for each."""
    for key, texts in record.items() if isinstance(record, dict) else ():
        is_texts = isinstance(texts, list) and texts and all(isinstance(t, str) for t in texts)
        if is_texts and (role := role_of(key)) and not role.is_source:
            yield from ({**record, key: text} for text in list(filter(str.strip, texts)) or [""])
            return
    yield record


def _records(text: str, name: str) -> Iterator[tuple[str, Any]]:
    values = list(_values(_REMARK.sub("", text), name))
    items = _items(values[0][1], name) if len(values) == 1 else None
    if items is None:
        yield from values
    else:
        yield from ((f"item {number}", item) for number, item in enumerate(items, start=1))


def _values(text: str, name: str) -> Iterator[tuple[str, Any]]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)
    line, counted, end = 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # An unclosed line of JSON lines is noticed only on the next one.
            is_one_line = text[start : start + 2] == '{"'
            where = line if is_one_line else error.lineno
            raise InputError(f"{name}, line {where}: it is not valid JSON") from error
        except RecursionError as error:
            raise InputError(f"{name}, line {line}: it is nested too deeply") from error
        yield f"line {line}", value


def _items(value: Any, name: str) -> list[Any] | None:
    """The records of a file that is one value: a list, a list under a key, or a list a column."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    lists = {key: items for key, items in value.items() if isinstance(items, list) and items}
    tables = [key for key, items in lists.items() if isinstance(items[0], dict | list)]
    if len(tables) > 1:
        names = " or ".join(map(repr, tables[:6]))
        raise InputError(f"{name}: cannot tell which list to read, {names}; keep only one")
    if tables or len(lists) == 1:
        return lists[(tables or list(lists))[0]]
    if len({len(items) for items in lists.values()}) > 1:
        raise InputError(f"{name}: its lists differ in length, so they cannot be paired")
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)] or None


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """A chat of one exchange, as files for fine-tuning have it, gives a field for each role."""
    turns = record.get("messages")
    if isinstance(turns, list) and all(isinstance(turn, dict) for turn in turns):
        fields = {str(turn.get("role")): turn.get("content") for turn in turns}
        if len(fields) == len(turns):
            return fields
    return record
