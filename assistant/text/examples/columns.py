"""Finds the two columns of a table that hold its pairs. What is in doubt is named, not guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from assistant.errors import InputError
from assistant.text.examples.headings import (
    COUPLES,
    Role,
    find_header,
    is_aside,
    is_numbered,
    role_of,
)
from assistant.text.examples.table import MOST_COLUMNS, Row, Table

_REMEDY = 'name the texts as they were "source", and the texts in the style "target"'
_AS_TYPED = ("original", "text")
_UNSTYLED = ("neutral", "normal", "plain", "modern")
_SAMPLE = 200  # rows
_WORD = re.compile(r"[^\W\d_]{2}")
_LABEL = re.compile(r"[\w#:()/-]*( [\w#:()/-]+)?")


@dataclass(frozen=True)
class Columns:
    source: int
    target: int
    header: Row | None
    body: Sequence[Row]


def find_columns(table: Table) -> Columns:
    header, body = _divide(table)
    if not body:
        raise InputError(f"{table.name} has headings, but no pairs under them")
    headings = header.cells[:MOST_COLUMNS] if header else ()
    roles = {index: role for index, cell in enumerate(headings) if (role := role_of(cell))}

    # A column headed "Correct" or "Good" may hold only ticks.
    worded = _text_columns(header, body, (), 2)
    if len(worded) >= 2:
        roles = {at: role for at, role in roles.items() if role.is_certain or at in worded}

    def cannot_tell(what: str, columns: Sequence[int]) -> InputError:
        names = " or ".join(column_name(header, column) for column in columns[:6])
        return InputError(f"{table.name}: cannot tell which {what}, {names}; {_REMEDY}")

    sources, targets = _named(roles)
    for side, named in (("is the source", sources), ("is the target", targets)):
        if len(named) > 1:
            raise cannot_tell(side, named)
    wanted = 2 - len(sources) - len(targets)
    unnamed = _text_columns(header, body, sources + targets, wanted) if wanted else []
    if len(unnamed) < wanted:
        found = f"only {', '.join(map(repr, filter(None, headings[:6])))}" if header else "one"
        raise InputError(f"{table.name} needs two columns of text, and has {found}; {_REMEDY}")
    if len(unnamed) > wanted:
        side = "is the target" if sources else "is the source" if targets else "two are the pair"
        raise cannot_tell(side, unnamed)

    source, target = (sources or unnamed)[0], (targets or unnamed)[-1]
    told = [roles[column] for column in sources + targets]
    is_unheaded = not header or all(is_numbered(header.cell(c)) for c in (source, target))
    is_in_order = source < target and (told or is_unheaded)
    if not is_in_order and not any(role.is_certain for role in told):
        raise cannot_tell("is the source", sorted((source, target)))
    return Columns(source, target, header, body)


def column_name(header: Row | None, column: int) -> str:
    heading = header.cell(column) if header else ""
    return repr(heading[:40]) if heading else f"column {column + 1}"


def _divide(table: Table) -> tuple[Row | None, Sequence[Row]]:
    """The header, if there is one, and the rows below it. Titles above it are left out."""
    rows = table.rows
    index = 0 if table.has_keys and rows else find_header(rows)
    if index is None:
        index = next((i for i, row in enumerate(rows) if row.filled > 1), None)
        if index is None:
            raise InputError(f"{table.name} holds no pairs: it needs two columns; {_REMEDY}")
        if not _looks_like_header(rows[index], rows[index + 1 : index + _SAMPLE]):
            return None, rows[index:]
    return rows[index], rows[index + 1 :]


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Short labels, of which one is known, or which stand above whole sentences."""
    cells = [cell for cell in row.cells[:MOST_COLUMNS] if cell]
    if any(map(role_of, cells)):
        return all(len(cell.split()) <= 5 and cell[-1] not in ".!?" for cell in cells)
    if not below or not all(map(_LABEL.fullmatch, cells)):
        return False
    longest = median(max(len(cell.split()) for cell in other.cells) for other in below)
    return longest >= 4 or all(map(is_numbered, cells))


def _named(roles: dict[int, Role]) -> tuple[list[int], list[int]]:
    """The columns with the best claim, by their headings, to be the source and the target."""
    words = {role.word for role in roles.values()}
    coupled = {word for couple in COUPLES if words.issuperset(couple) for word in couple}

    def claim(role: Role) -> tuple[bool, bool]:
        return role.word in coupled, role.is_certain

    def best(is_source: bool) -> list[int]:
        side = {column: role for column, role in roles.items() if role.is_source == is_source}
        most = max(map(claim, side.values()), default=None)
        return [column for column, role in side.items() if claim(role) == most]

    sources, targets = best(True), best(False)
    if len(sources) == 2 and not targets:
        left, right = (roles[column].word for column in sources)
        if left in _AS_TYPED or (left in _UNSTYLED and right not in _AS_TYPED):
            return sources[:1], sources[1:]  # such as "Original" or "Neutral", and "Casual"
    return sources, targets


def _text_columns(
    header: Row | None, body: Sequence[Row], taken: Sequence[int], wanted: int
) -> list[int]:
    """Those that mostly hold words; of too many, those that mostly hold several."""
    rows = body[:_SAMPLE]
    width = min(max(len(row.cells) for row in rows), MOST_COLUMNS)
    worded, sentences = [], []
    for column in range(width):
        texts = [row.cell(column) for row in rows if _WORD.search(row.cell(column))]
        if column in taken or (header and is_aside(header.cell(column))):
            continue
        if len(texts) * 2 >= len(rows):
            worded.append(column)
        if sum(" " in text for text in texts) * 2 >= len(rows):
            sentences.append(column)
    return sentences if len(sentences) >= wanted else worded
