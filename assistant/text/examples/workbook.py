"""The table of an Excel workbook."""

import warnings
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from assistant.errors import InputError
from assistant.text.examples.headings import find_header
from assistant.text.examples.table import MOST_COLUMNS, MOST_ROWS, Table, rows_of, too_many_rows
from assistant.unzipping import unzip

_MOST_UNPACKED = 50_000_000  # bytes
_LAST_ROW = 1_048_576  # that Excel has


def workbook_table(content: bytes, name: str) -> Table:
    """The one visible sheet that holds pairs, or else anything."""
    sheets = _sheets(_repacked(content, name), name)
    headed = [title for title, table in sheets.items() if find_header(table.rows) is not None]
    wide = [title for title, table in sheets.items() if sum(r.filled > 1 for r in table.rows) > 1]
    filled = [title for title, table in sheets.items() if table.rows]
    titles = [title for title in headed if title in wide] or wide or headed or filled
    if len(titles) > 1:
        raise InputError(
            f"{name}: cannot tell which sheet to read, {' or '.join(map(repr, titles[:6]))}; "
            "hide the others, or save the right one as CSV"
        )
    return sheets[titles[0]] if titles else Table(name, [])


def _repacked(content: bytes, name: str) -> BytesIO:
    """openpyxl would unpack a part whole, whatever its size."""
    parts = unzip(content, name, _MOST_UNPACKED)
    if not any(part.startswith("xl/workbook") and part.endswith(".xml") for part in parts):
        raise InputError(
            f"{name} is not an Excel workbook; save the pairs in two columns, as .xlsx or CSV"
        )
    # Counted here, since openpyxl takes ten seconds to read so many.
    for data in parts.values():
        if sum(b"</v>" in row or b"</is>" in row for row in data.split(b"</row>")) > MOST_ROWS:
            raise too_many_rows(name)
    result = BytesIO()
    with ZipFile(result, "w") as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return result


def _sheets(file: BytesIO, name: str) -> dict[str, Table]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of formatting that it would not save
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {}
            for sheet in shown:
                where = f"{name}, sheet {sheet.title!r}" if len(shown) > 1 else name
                sheets[sheet.title] = Table(where, rows_of(_lines(sheet), where))
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise InputError(
            f"{name} is damaged; open it in Excel or LibreOffice and save it again"
        ) from error


def _lines(sheet: Any) -> Iterator[tuple[str, list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    previous = None
    for number, cells in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS), start=1):
        if number > _LAST_ROW:
            return
        # openpyxl gives the same tuple for each missing row, and there may be a million.
        if cells is not previous:
            previous = cells
            yield f"row {number}", ["" if cell.value is None else _text(cell) for cell in cells]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    # An emoji may be escaped as two halves.
    return str(unescape(str(value))).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
