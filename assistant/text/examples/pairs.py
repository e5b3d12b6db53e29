"""Reads pairs from a file, by its content and whatever its extension."""

import re
from collections import Counter
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import reading
from assistant.text.documents.formats import ZIP
from assistant.text.examples.columns import Columns, column_name, find_columns
from assistant.text.examples.delimited import delimited_table
from assistant.text.examples.pair import Pair
from assistant.text.examples.records import is_json, json_table
from assistant.text.examples.table import Row, Table
from assistant.text.segments.decoding import AmbiguousEncoding, decode

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".json", ".txt")
MOST_BYTES = 10_000_000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NULL|NUM|DIV/0|SPILL|ERROR)!)")
_RULE = re.compile(r"[-:=_`]*|```\w+")  # in a Markdown table, and around one


def read_pairs(path: Path) -> list[Pair]:
    """At least one pair, or an `InputError` that says where the file is unclear."""
    return _pairs(read_table(path))


def parse_pairs(content: bytes, name: str) -> list[Pair]:
    return _pairs(parse_table(content, name))


def read_table(path: Path) -> Table:
    with reading(path) as file:
        return parse_table(file.read(MOST_BYTES + 1), str(path))


def _pairs(table: Table) -> list[Pair]:
    columns, rows = pair_rows(table)
    return [Pair(row.cell(columns.source), row.cell(columns.target)) for row in rows]


def pair_rows(table: Table) -> tuple[Columns, list[Row]]:
    """The two columns, and the rows that have a text in both. There is at least one."""
    columns = find_columns(table)
    header, sides = columns.header, (columns.source, columns.target)
    rows = [row for row in columns.body if not _is_layout(row, header)]
    _refuse_shifted(table, columns, rows)
    pairs = []
    for row in rows:
        if not any(map(row.cell, sides)):
            continue
        for side in sides:
            require_cell(table, header, row, side)
        pairs.append(row)
    if not pairs:
        raise InputError(f"{table.name} has headings, but no pairs under them")
    return columns, pairs


def require_cell(table: Table, header: Row | None, row: Row, column: int) -> None:
    text = row.cell(column)
    if not text or _SHEET_ERROR.fullmatch(text):
        fault = f"holds the error {text}" if text else "has no text"
        raise InputError(
            f"{table.name}, {row.place}: {column_name(header, column)} {fault}; "
            "fill it in, or delete that pair"
        )


def parse_table(content: bytes, name: str) -> Table:
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is larger than 10 MB; keep the best of its rows")
    if content.startswith(ZIP):
        from assistant.text.examples.workbook import workbook_table  # openpyxl is slow to import.

        return workbook_table(content, name)
    text = table_text(content, name)
    if not text.strip():
        raise InputError(f"{name} is empty")
    return json_table(text, name) if is_json(text, name) else delimited_table(text, name)


def table_text(content: bytes, name: str) -> str:
    """Of a file that is no workbook, with a line feed for every line end."""
    if content.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name} is an old (.xls) or encrypted Office file; save it as .xlsx or CSV, "
            "with no password"
        )
    try:
        return re.sub("\r\n?", "\n", decode(content, name)[0].removeprefix("\ufeff"))
    except AmbiguousEncoding:
        raise
    except InputError as error:
        raise InputError(
            f"{name} is not a workbook, nor text: it is binary, or holds a NUL character; "
            'save it as .xlsx or "CSV UTF-8"'
        ) from error


def _is_layout(row: Row, header: Row | None) -> bool:
    """A comment, a rule, or the header again where two files were joined."""
    is_comment = row.filled == 1 and row.cells[0].startswith("# ")
    is_header = header is not None and row.cells == header.cells
    return is_comment or is_header or all(map(_RULE.fullmatch, row.cells))


def _refuse_shifted(table: Table, columns: Columns, rows: list[Row]) -> None:
    """A separator within a text that is not quoted would pair the halves of one sentence."""
    if not table.separator or not rows:
        return
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    width = len(columns.header.cells) if columns.header else usual
    last = max(columns.source, columns.target)
    for row in rows:
        is_longer = len(row.cells) > max(width, usual) and any(row.cells[last + 1 :])
        if is_longer or any(row.cells[width:]):
            raise InputError(
                f"{table.name}, {row.place}: it has {len(row.cells)} cells where {width} are "
                f"expected; put quotation marks around a text that holds {table.separator!r}"
            )
