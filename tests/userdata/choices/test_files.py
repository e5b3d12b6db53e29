import csv
import json
from io import BytesIO, StringIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.results import Candidate
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.files import parse_choices
from assistant.userdata.choices.jsonl import to_jsonl
from assistant.userdata.choices.spreadsheet import to_csv

SHOWN = (Candidate('Say "hi", Zoë.', 0.4, 0.9, 0.8),)
ROW = {"style": "formal", "source": "thx, Zoë", "chosen": "Thank you, Zoë."}
TEXTS = st.text(" '\"=+-@,;\t\r\n\0\u2028\u2029\ufeffe\u0301😀", min_size=1).filter(str.strip)


def cells(content):
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline="")))


@settings(max_examples=60)
@given(TEXTS)
@example("=1+1")
@example("'=1+1")
@example("'Tis")
def test_any_text_comes_back_exactly_and_is_never_a_formula(text):
    choices = [
        Choice(text, text, text, text, SHOWN, rejected=True),
        Choice("formal", "hi", text, None, SHOWN, 0, in_bulk=True),
    ]
    content = to_csv(choices)
    assert parse_choices(content, "out.csv") == choices
    assert parse_choices(to_jsonl(choices), "out.jsonl") == choices
    for row in cells(content):
        assert not any(cell.lstrip(" ").startswith(tuple("=+-@\t\r")) for cell in row)


def test_a_text_longer_than_the_csv_modules_limit_comes_back():
    choices = [Choice("formal", "long " * 30_000, "Long.")]
    assert parse_choices(to_csv(choices), "out.csv") == choices


@pytest.mark.parametrize(("separator", "codec"), [(",", "utf-8-sig"), (";", "cp1252")])
def test_an_export_that_a_spreadsheet_has_saved_again_comes_back(separator, codec):
    choices = [
        Choice("concise:0.9", "- hi, Zoë", "+1", "quick", SHOWN, 0),
        Choice("formal", "hi", "hi", "best", SHOWN, rejected=True),
    ]
    text = StringIO()
    for row in cells(to_csv(choices)):
        row = [cell.upper() if cell in ("true", "false") else cell for cell in row]
        csv.writer(text, delimiter=separator).writerow(row)
    assert parse_choices(text.getvalue().encode(codec), "out.csv") == choices


def workbook():
    from openpyxl import Workbook

    book, content = Workbook(), BytesIO()
    book.active.append(list(ROW))
    book.active.append(list(ROW.values()))
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'source,chosen\n"thx, Zoë","Thank you, Zoë."'.encode(),
        "My choices\r\r Chosen ;Source;STYLE\rThank you, Zoë.;thx, Zoë;\r;;\r".encode("cp1252"),
        "Before\tAfter\nthx, Zoë\tThank you, Zoë.\n".encode("utf-16"),
        "thx, Zoë\tThank you, Zoë.\n".encode(),
        json.dumps(ROW).encode("utf-16"),
        json.dumps(ROW, ensure_ascii=False).encode("cp1252"),
        json.dumps([ROW], indent=2).encode(),
        workbook(),
    ],
    ids=["plain", "untidy", "synonyms", "unheaded", "powershell", "notepad", "array", "workbook"],
)
def test_files_are_read_as_people_save_them(content):
    [choice] = parse_choices(content, "in")
    assert choice.to_json().items() >= ROW.items()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("style,source,chosen\nformal,thx,\n", "line 2: 'chosen' has no text"),
        ("style,source,chosen\nformal,thx, Ana,Thanks.\n", "line 2: it has 4 cells"),
        ("source,chosen,rejected\nthx,Thanks.,maybe\n", 'line 2: "rejected"'),
        ("style,chosen\nformal,Thanks.\n", 'no column named "source"'),
        ("source,chosen,time\nthx,Thanks.,1/2/26\n", 'line 2: "time"'),
        ("concise,thx a lot,Thank you.\nconcise,see u,See you.\n", "no headings"),
    ],
)
def test_what_is_unclear_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_choices(text.encode(), "in.csv")
