"""Reads a file of pairs in which a source may have several references."""

import re
from dataclasses import replace
from pathlib import Path

from assistant.text.examples.case import Case, cases_of
from assistant.text.examples.gyafc import is_gyafc, read_gyafc
from assistant.text.examples.headings import find_header, role_of
from assistant.text.examples.pair import Pair
from assistant.text.examples.pairs import pair_rows, read_table, require_cell
from assistant.text.examples.table import MOST_COLUMNS, Table

_REFERENCE = re.compile(r"ref(erence)?s?(?![a-z])", re.IGNORECASE)
_TARGET = ("target", "tgt", "trg")


def read_cases(path: Path) -> list[Case]:
    """At least one case, or an `InputError` that says where the file is unclear."""
    if is_gyafc(path):
        return read_gyafc(path, "test")
    table, further = _with_one_target(read_table(path))
    columns, rows = pair_rows(table)
    pairs = []
    for row in rows:
        for column in (columns.target, *(column for column in further if row.cell(column))):
            require_cell(table, columns.header, row, column)
            pairs.append(Pair(row.cell(columns.source), row.cell(column)))
    return cases_of(pairs)


def _with_one_target(table: Table) -> tuple[Table, list[int]]:
    """The table with a heading over its fullest column of references alone, and the others."""
    index = find_header(table.rows)
    if index is None:
        return table, []
    header, body = table.rows[index], table.rows[index + 1 :]
    words = {
        column: role.word
        for column, cell in enumerate(header.cells[:MOST_COLUMNS])
        if (role := role_of(cell)) and not role.is_source
    }
    # A column headed "Ref" may hold only numbers or codes.
    named = [
        column
        for column in words
        if _REFERENCE.search(header.cell(column)) and any(" " in row.cell(column) for row in body)
    ]
    # Beside references, "output" is what some system wrote.
    chosen = [column for column, word in words.items() if column in named or word in _TARGET]
    if not chosen and len(set(words.values())) == 1:
        chosen = list(words)
    if not chosen:
        return table, []
    chosen.sort(key=lambda column: sum(not row.cell(column) for row in body))
    hidden = words.keys() - {chosen[0]}
    cells = tuple("" if column in hidden else cell for column, cell in enumerate(header.cells))
    rows = [replace(row, cells=cells) if row.cells == header.cells else row for row in table.rows]
    return replace(table, rows=rows), chosen[1:]
