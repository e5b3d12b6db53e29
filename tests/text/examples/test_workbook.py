from datetime import date
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from assistant.errors import InputError
from assistant.text.examples.pair import Pair
from assistant.text.examples.pairs import read_pairs
from assistant.text.examples.table import rows_of

ROWS = [["Before", "After"], ["hey\nyou", "Hello, Zoë."], ["thx a lot", "Thank you."]]
PAIRS = [Pair(*row) for row in ROWS[1:]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book, name="pairs.xlsx"):
        book.save(tmp_path / name)
        return read_pairs(tmp_path / name)

    return read


def test_a_table_anywhere_on_any_sheet(read):
    rows = [["My pairs"], [], *([None, n, *row] for n, row in enumerate(ROWS))]
    notes = [["Made by", "the team"], ["Checked", "in March"]]
    assert read(workbook(Notes=notes, Pairs=rows, Empty=[]), "pairs.csv") == PAIRS
    assert read(workbook(Empty=[], Pairs=ROWS[1:])) == PAIRS


def test_cells_that_are_not_text(read):
    values = [42, 3.0, 0.1 + 0.2, True, date(2026, 3, 1), "a_x000D_\nb", 0.5]
    book = workbook(Pairs=[ROWS[0], *(["x", value] for value in values)])
    book["Pairs"]["B8"].number_format = "0%"
    targets = ["42", "3", "0.3", "TRUE", "2026-03-01", "a\nb", "50%"]
    assert [pair.target for pair in read(book)] == targets


def test_of_two_sheets_of_pairs_one_must_be_hidden(read):
    book = workbook(Work=ROWS, Home=ROWS[:2])
    with pytest.raises(InputError, match="which sheet to read, 'Work' or 'Home'"):
        read(book)
    book["Home"].sheet_state = "hidden"
    assert read(book) == PAIRS


def test_a_fault_is_placed_by_sheet_and_row(read):
    with pytest.raises(InputError, match="sheet 'Pairs', row 5: 'After' has no text"):
        read(workbook(Notes=[], Pairs=[*ROWS, [], ["half done"]]))


@pytest.mark.parametrize(
    ("part", "cause"), [("word/document.xml", "not an Excel"), ("xl/workbook.xml", "damaged")]
)
def test_other_zips(tmp_path, part, cause):
    with ZipFile(tmp_path / "pairs.xlsx", "w") as archive:
        archive.writestr(part, "<")
    with pytest.raises(InputError, match=cause):
        read_pairs(tmp_path / "pairs.xlsx")


def test_the_empty_rows_above_the_last_one_cost_nothing(read, monkeypatch):
    def counting(lines, name):
        seen.extend(lines)
        return rows_of(seen, name)

    seen, book = [], workbook(Pairs=ROWS[:2])
    book["Pairs"]["A1048576"], book["Pairs"]["B1048576"] = ROWS[2]
    monkeypatch.setattr("assistant.text.examples.workbook.rows_of", counting)
    assert read(book) == PAIRS
    assert len(seen) <= 4


def test_too_many_rows_are_refused_before_any_is_read(read, monkeypatch):
    monkeypatch.setattr("assistant.text.examples.workbook.MOST_ROWS", len(ROWS))
    assert read(workbook(Pairs=ROWS)) == PAIRS
    monkeypatch.delattr("assistant.text.examples.workbook.load_workbook")
    with pytest.raises(InputError, match="rows; keep the best"):
        read(workbook(Pairs=[*ROWS, ROWS[1]]))
