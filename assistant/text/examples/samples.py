"""Reads the sentences of someone's writing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from assistant.errors import InputError
from assistant.text.documents.opening import open_document
from assistant.text.examples.headings import is_aside
from assistant.text.examples.pairs import read_table
from assistant.text.examples.records import is_json, json_table
from assistant.text.examples.table import Row, Table
from assistant.text.outline import Outline
from assistant.text.segments.document import split
from assistant.text.segments.fitting import Place
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.segment import Segment
from assistant.text.segments.syntax import Syntax

_TABLES = (".jsonl", ".json", ".csv", ".tsv", ".xlsx")
SUFFIXES = (".txt", ".md", ".docx", *_TABLES)

_FEWEST_WORDS = 3
_MOST_TITLES = 3  # rows
_THOUSANDS = re.compile(r"(?<=\d), (?=\d{3}\b)")
_TEXT_KEYS = ("text", "sample", "sentence", "content", "body", "message")


def read_samples(path: Path) -> list[str]:
    """At least one sentence, and none twice."""
    sentences = _distinct(s for text, outline in _read(path) for s in _sentences(text, outline))
    if not sentences:
        raise InputError(f"{path} holds no English sentence of {_FEWEST_WORDS} words or more")
    return sentences


def _read(path: Path) -> list[tuple[str, Outline | Syntax | None]]:
    if path.suffix.lower() in _TABLES:
        return [(text, None) for text in _texts(read_table(path))]
    document, name = open_document(path), str(path)
    text = document.text
    if not document.is_word and is_json(text, name):
        return [(each, None) for each in _texts(json_table(text, name))]
    return [(text, document.outline)]


def sentences_of(text: str, outline: Outline | Syntax | None = None) -> list[str]:
    """The English sentences of its paragraphs and lists, each on one line, and none twice.

    Headings, tables, greetings, sign-offs and code do not show how someone writes a sentence.
    """
    return _distinct(_sentences(text, outline))


def _sentences(text: str, outline: Outline | Syntax | None = None) -> Iterator[str]:
    for segment in split(text, outline=outline):
        words = PLACEHOLDER.sub(" ", segment.masked).split()
        is_prose = segment.english and segment.fit.place in (Place.BODY, Place.ITEM)
        if is_prose and len(words) >= _FEWEST_WORDS:
            yield _on_one_line(segment)


def _on_one_line(segment: Segment) -> str:
    """Its `source` would keep the ">" at the start of each line of a quotation."""
    text = PLACEHOLDER.sub(lambda match: segment.originals.get(match[0], match[0]), segment.masked)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _distinct(sentences: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(sentences))


def _texts(table: Table) -> list[str]:
    # Titles may stand above the headings.
    first = next((at for at, row in enumerate(table.rows) if row.filled > 1), None)
    if table.has_keys and table.rows:
        first = 0
    elif first is None or first > _MOST_TITLES or not _is_header(table.rows[first]):
        return _unheaded_texts(table)
    header, *rows = table.rows[first:]
    keys = dict(enumerate(header.cells))
    columns = [column for column, key in keys.items() if key.casefold() in _TEXT_KEYS]
    columns = columns or [
        column
        for column, key in keys.items()
        if not is_aside(key) and sum(" " in row.cell(column) for row in rows) * 2 > len(rows)
    ]
    if len(columns) > 1:
        names = " or ".join(repr(keys[column]) for column in columns[:6])
        raise InputError(
            f"{table.name}: cannot tell which holds the samples, {names}; "
            'name only that one "text", or use the file as pairs'
        )
    return [row.cell(column) for column in columns for row in rows]


def _unheaded_texts(table: Table) -> list[str]:
    """Each row without its columns of labels, such as numbers, dates and authors."""
    narrowest = min((len(row.cells) for row in table.rows), default=0)
    labels = {
        column
        for column in range(narrowest)
        if all(len(row.cell(column).split()) < _FEWEST_WORDS for row in table.rows)
        and not (table.separator == "," and all(_ends_figure(row, column) for row in table.rows))
    }
    lines = [[c for at, c in enumerate(row.cells) if c and at not in labels] for row in table.rows]
    if table.separator not in (",", ";"):
        return [cell for cells in lines for cell in cells]
    # In a single column, the separator is the sentence's own.
    return [_THOUSANDS.sub(",", f"{table.separator} ".join(cells)) for cells in lines]


def _ends_figure(row: Row, column: int) -> bool:
    """Whether the cell may be the "200" of "$1,200"."""
    return column > 0 and bool(_THOUSANDS.search(f"{row.cell(column - 1)}, {row.cell(column)}"))


def _is_header(row: Row) -> bool:
    return row.filled > 1 and all(len(cell.split()) < _FEWEST_WORDS for cell in row.cells)
