"""Choices as CSV, and from any table that a spreadsheet has saved."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from assistant.errors import InputError
from assistant.text.examples.pairs import pair_rows
from assistant.text.examples.table import Table
from assistant.userdata.choices.choice import Choice

_COLUMNS = ("style", "source", "chosen", "rejected", "time", "model", "pick", "in_bulk", "shown")
_DEFAULT_STYLE = "formal"
_SYNONYMS = {"style_name": "style", "styles": "style", "tone": "style"}
# A spreadsheet quotes only where it must, so these bytes tell an export from a copy that it saved.
EXPORT_HEADER = codecs.BOM_UTF8 + ",".join(f'"{name}"' for name in _COLUMNS).encode() + b"\r\n"
# A text that already looks guarded is guarded again, so that reading can undo it exactly.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_FLAGS = dict.fromkeys(("true", "yes", "y", "1", "wahr", "vrai", "verdadero"), True)
_FLAGS |= dict.fromkeys(("false", "no", "n", "0", "falsch", "faux", "falso"), False)


def to_csv(choices: Iterable[Choice]) -> bytes:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for choice in choices:
        row = choice.to_json()
        writer.writerow(_cell(row[name]) for name in _COLUMNS)
    return EXPORT_HEADER + text.getvalue().encode()


def from_export(content: bytes) -> list[Choice] | None:
    """Each text exactly as it was written, or None unless `content` is as `to_csv` makes it."""
    if not content.startswith(EXPORT_HEADER):
        return None
    usual_limit = csv.field_size_limit(len(content))
    try:
        rows = csv.reader(StringIO(content[len(EXPORT_HEADER) :].decode(), newline=""), strict=True)
        return [_choice(dict(zip(_COLUMNS, cells, strict=True))) for cells in rows]
    except (ValueError, csv.Error, InputError):
        return None  # It was changed by hand, and the reader of tables says best what is wrong.
    finally:
        csv.field_size_limit(usual_limit)


def from_table(table: Table) -> Iterator[Choice]:
    columns, rows = pair_rows(table)
    headings = columns.header.cells if columns.header else ()
    if not headings and any(row.filled > 2 for row in rows):
        raise InputError(
            f'{table.name} has no headings; name its columns "style", "source" and "chosen"'
        )
    places: dict[str, int] = {}
    for index, heading in enumerate(headings):
        name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
        name = _SYNONYMS.get(name, name)
        if name in _COLUMNS and places.setdefault(name, index) != index:
            raise InputError(f'{table.name} has two columns for "{name}"; delete one')
    for name, column in (("source", columns.source), ("chosen", columns.target)):
        if any(index == column and other != name for other, index in places.items()):
            raise InputError(f'{table.name} has no column named "{name}"')
        places[name] = column
    for row in rows:
        try:
            yield _choice({name: row.cell(index) for name, index in places.items()})
        except InputError as error:
            raise InputError(f"{table.name}, {row.place}: {error}") from None


def _cell(value: object) -> str:
    if value is None or value == []:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) else text


def _choice(cells: dict[str, str]) -> Choice:
    values = {name: _value(name, cell) for name, cell in cells.items() if cell}
    # Someone who rewords a rejection in a spreadsheet will not think to change its flag.
    if values.get("rejected") is True and values.get("chosen") != values.get("source"):
        values["rejected"] = False
    return Choice.from_json({"style": _DEFAULT_STYLE, **values})


def _value(name: str, cell: str) -> object:
    """What cannot be read stays text, which `Choice.from_json` refuses by its field's name."""
    if name in ("rejected", "in_bulk"):
        return _FLAGS.get(cell.casefold(), cell)
    if name == "pick" and (number := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?(?:[Ee]\+?0+)?", cell)):
        return int(number[1])
    if name == "shown":
        try:
            return json.loads(cell)
        except (ValueError, RecursionError):
            return cell
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
