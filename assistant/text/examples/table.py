"""Rows of text, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.errors import InputError

MOST_ROWS = 100_000
MOST_COLUMNS = 64  # Those further right are not read.

_LINE_END = re.compile("\r\n?")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b]")


@dataclass(frozen=True)
class Row:
    place: str  # as the user would find it, such as "row 7"
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    name: str  # of the file, and of the sheet if it has several
    rows: Sequence[Row]  # none is empty
    has_keys: bool = False  # The first row is known to name the columns.
    separator: str = ""  # of a text file, where one too many shifts the cells


def rows_of(lines: Iterable[tuple[str, Iterable[str]]], name: str) -> list[Row]:
    """From each line's place and cells."""
    rows = []
    for place, cells in lines:
        row = Row(place, tuple(cell and tidy(cell) for cell in cells))
        if row.filled:
            rows.append(row)
        if len(rows) > MOST_ROWS:
            raise too_many_rows(name)
    return rows


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more than {MOST_ROWS:,} rows; keep the best of them")


def tidy(cell: str) -> str:
    """Text copied from a web page has no-break spaces, which a style would learn to write."""
    text = _UNSEEN.sub("", _LINE_END.sub("\n", cell)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()
