"""A table from CSV, TSV or lines typed by hand, whatever stands between the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO

from assistant.errors import InputError
from assistant.text.examples.headings import find_header
from assistant.text.examples.table import Row, Table, rows_of

# The less often one is found within a sentence, the earlier it is.
_SEPARATORS = ("\t", "|", "→", "=>", "->", ";", ",", "~", "^")
_PUNCTUATION = (";", ",")
_DECLARED = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_STAND_IN = "\x1f"  # csv takes a separator of one character only
_SAMPLE = 50_000  # characters


def delimited_table(text: str, name: str) -> Table:
    """`text` has a line feed for every line end."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE], name)
    try:
        rows = rows_of(_lines(text, separator, name), name)
    except InputError:
        if separator in _PUNCTUATION:
            raise
        # Nothing needs quoting between tabs, so a quotation mark there may be the text's own.
        rows = rows_of(_lines(text, separator, name, is_quoted=False), name)
    return Table(name, rows, separator=separator)


def _find_separator(sample: str, name: str) -> str:
    readings = {separator: _glance(sample, separator, name) for separator in (*_SEPARATORS, ":")}
    for separator, rows in readings.items():
        if find_header(rows) is not None:
            return separator

    def divides(separator: str) -> bool:
        rows = readings[separator]
        return sum(row.filled > 1 for row in rows) * 2 > len(rows)

    def is_punctuation(separator: str) -> bool:
        unspaced = len(re.findall(f"{separator}(?! )", sample)) if separator in _PUNCTUATION else 0
        return separator in _PUNCTUATION and unspaced * 2 < len(readings[separator])

    return min(filter(divides, _SEPARATORS), key=is_punctuation, default="\t")


def _glance(sample: str, separator: str, name: str) -> list[Row]:
    with suppress(InputError):
        # The sample may end within quotation marks.
        return rows_of(_lines(sample, separator, name, is_strict=False), name)
    return []


def _lines(
    text: str, separator: str, name: str, *, is_quoted: bool = True, is_strict: bool = True
) -> Iterator[tuple[str, list[str]]]:
    mark = separator if len(separator) == 1 else _STAND_IN
    text = re.sub(rf'" +(?={re.escape(mark)}|\n|\Z)', '"', text.replace(separator, mark))
    reader = csv.reader(
        StringIO(text),
        delimiter=mark,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=is_strict,
    )
    line = 1
    try:
        for cells in reader:
            yield f"line {line}", [cell.replace(mark, separator) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: a quotation mark is not closed, or the text is far too long; "
            'within a quoted text, write each " as ""'
        ) from error
