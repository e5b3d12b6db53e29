import csv
import json
from io import StringIO

import pytest

from assistant.errors import InputError
from assistant.text.examples.pair import Pair
from assistant.text.examples.pairs import MOST_BYTES, parse_pairs, read_pairs

ROWS = [
    ("hey, it’s Zoë; call me", "Hello, this is Zoë; please call me."),
    ('she said "no"\nso no', 'She said "no", so we cannot.'),
    ("thx", "Thank you."),
    ("- costs €1,200 | ok?", "Is a cost of €1,200 acceptable?"),
]
PAIRS = [Pair(*row) for row in ROWS]
RECORDS = [{"source": source, "target": target} for source, target in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(content, name="pairs.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_pairs(path)

    return read


def table(rows, separator=",", end="\r\n"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().replace("\r\n", end)


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize("separator", ",;\t|~")
@pytest.mark.parametrize("header", [[], [("source", "target")], [("My pairs",), (), ("A", "B")]])
def test_any_separator_with_or_without_a_header(read, separator, header):
    rows = [*header, *ROWS[:2], ("", ""), (), *ROWS[2:]]
    assert read(table(rows, separator)) == PAIRS
    assert read(f"sep={separator}\n" + table(rows, separator, "\r")) == PAIRS


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(read, codec):
    assert read(table([("Before", "After"), *ROWS]).encode(codec)) == PAIRS


@pytest.mark.parametrize(
    "header",
    [
        ("Before", "After"),
        (" SOURCE ", "Target:"),
        ("input_text", "outputText"),
        ("Before (as typed)", "After rewrite"),
        ("Original", "Rewritten"),
        ("Source", "Pirate"),
        ("Originals", "Rewrites"),
        ("Vorher", "Nachher"),
        ("Before rewriting", "After rewriting"),
        ("Old", "New"),
        ("AI draft", "My version"),
    ],
)
def test_headings_that_say_which_is_which_come_in_either_order(read, header):
    assert read(table([header, *ROWS])) == PAIRS
    assert read(table(row[::-1] for row in [header, *ROWS])) == PAIRS


@pytest.mark.parametrize(
    "header",
    [
        ("informal", "formal"),
        ("Original", "Casual"),
        ("English", "Pirate"),
        ("text", "My style"),
        ("Modern English", "Old English"),
        ("neutral", "casual"),
        ("rude", "polite"),
        ("in", "out"),
        ("What I wrote", "What I want"),
    ],
)
def test_other_headings_are_read_from_left_to_right_only(read, header):
    assert read(table([header, *ROWS])) == PAIRS
    with pytest.raises(InputError, match=f"cannot tell which is the source, '{header[1]}' or"):
        read(table(row[::-1] for row in [header, *ROWS]))


def test_titles_extra_columns_and_a_repeated_header(read):
    header = ("", "id", "source", "after", "before", "Notes")
    rows = [("", n, "team chat", b, a, "looks good") for n, (a, b) in enumerate(ROWS)]
    top = [("Pairs, March",), ("Source:", "team chat"), ()]
    assert read(table([*top, header, *rows[:2], header, ("# more",), *rows[2:]])) == PAIRS
    assert read(table((n, *row, "2026-03-01") for n, row in enumerate(ROWS))) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "hi, all -> Hello, all.\nok, bye -> Yes, goodbye.",
        "hi, all;Hello, all.\nok, bye;Yes, goodbye.\n",
        '"hi, all" , "Hello, all." \n"ok, bye", "Yes, goodbye."',
        "| Before | After |\n|---|---|\n| hi, all | Hello, all. |\n| ok, bye | Yes, goodbye. |",
    ],
)
def test_lines_typed_by_hand(read, text):
    assert read(text, "a.txt") == [Pair("hi, all", "Hello, all."), Pair("ok, bye", "Yes, goodbye.")]


def test_quotation_marks_between_tabs_may_be_the_texts_own(read):
    assert read('"no" he said\t"No," he said.') == [Pair('"no" he said', '"No," he said.')]


def test_a_first_pair_is_not_taken_for_a_header(read):
    rows = [("see u before lunch", "See you after lunch"), *ROWS]
    assert read(table(rows)) == [Pair(*row) for row in rows]


@pytest.mark.parametrize("name", ["pairs.jsonl", "pairs.csv"])
@pytest.mark.parametrize(
    "text",
    [
        lines(RECORDS),
        f"```json\n{lines(RECORDS)}\n```",
        lines(ROWS),
        lines({"id": 1, "After": b, "Before": a, "tags": ["x"]} for a, b in ROWS),
        lines(
            {"messages": [{"role": "user", "content": a}, {"role": "assistant", "content": b}]}
            for a, b in ROWS
        ),
        json.dumps(RECORDS, indent=2),
        json.dumps(ROWS),
        json.dumps({"name": "mine", "pairs": RECORDS}),
        json.dumps({"source": [a for a, _ in ROWS], "target": [b for _, b in ROWS]}),
    ],
    ids=range(9),
)
def test_json(read, text, name):
    assert read(text, name) == PAIRS


def test_a_table_under_another_extension(read):
    text = '"source","target"\n' + table(ROWS)
    assert read(text, "pairs.json") == read(text, "pairs.xlsx") == PAIRS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("source,target\n", "no pairs under them"),
        ("Just a line of prose.\nAnd another one.\n", "two columns"),
        (table([("foo", "bar"), *ROWS]), "which is the source, 'foo' or 'bar'"),
        (table((*row, "a third text") for row in ROWS), "which two are the pair, column 1 or"),
        ("source,target 1,target 2\na b,c d,e f", "which is the target, 'target 1' or 'target 2'"),
        ("source,notes\nhey you,a fine one", "two columns of text, and has only 'source', 'notes'"),
        ("source,target\na,b\nhey, you,Hello.", "line 3: it has 3 cells where 2"),
        ("source,target,notes\na,b,\nhey, you,Hello.,\nc,d,", "line 3: it has 4 cells where 3"),
        ('source,target\n"a\nb",c\nd,\n', "line 4: 'target' has no text"),
        ("source,target\n#NAME?,b", "line 2: 'source' holds the error #NAME"),
        ('source,target\na,b\n"c,d\ne,f', "line 3: a quotation mark is not closed"),
        (lines(RECORDS[:1]) + '{"source": "a"\n' + lines(RECORDS), "line 2: it is not valid JSON"),
        (lines([*RECORDS, {"source": "a", "target": None}]), "line 5: 'target' has no text"),
        (lines([*RECORDS, "words"]), "line 5: it is not of the same form"),
        (lines([{"source": "\ud83d", "target": "b"}]), "half of a character"),
        (json.dumps({"train": RECORDS, "test": RECORDS}), "which list to read, 'train' or 'test'"),
        (b"\xd0\xcf\x11\xe0", r"old \(.xls\)"),
        (b"\x89PNG\0\0\0\x01" * 9, "not a workbook, nor text"),
        (b"PK\x03\x04junk", "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_unclear_is_named(read, content, cause):
    with pytest.raises(InputError, match=f"pairs.csv.*{cause}"):
        read(content)


def test_a_huge_file_is_refused(read):
    with pytest.raises(InputError, match="larger than 10 MB"):
        read(b"a" * (MOST_BYTES + 1))


def test_a_column_of_ticks_is_not_the_target(tmp_path):
    (tmp_path / "a.csv").write_text("Source,Pirate,Correct\nit is,it be,yes\nmy hat,me hat,no")
    assert read_pairs(tmp_path / "a.csv") == [Pair("it is", "it be"), Pair("my hat", "me hat")]


@pytest.mark.parametrize(
    ("name", "codec"), [("René", "mac-roman"), ("Наталья", "cp1251"), ("田中さん", "cp932")]
)
def test_an_old_encoding_gives_the_same_pairs_as_utf8(name, codec):
    content = f'source,target\nthx {name},"Thank you, {name}."\n'.encode(codec)
    assert parse_pairs(content, "pairs.csv") == [Pair(f"thx {name}", f"Thank you, {name}.")]


def test_no_break_spaces_are_spaces():
    content = "source,target\nthx\xa0a\xa0lot,Thank\xa0you.\n".encode()
    assert parse_pairs(content, "pairs.csv") == [Pair("thx a lot", "Thank you.")]


def test_a_name_whose_encoding_cannot_be_told_is_named(tmp_path):
    (path := tmp_path / "pairs.csv").write_bytes("a,b\nim in Gdańsk,I am here.".encode("cp1250"))
    with pytest.raises(InputError, match="'Gdańsk'"):
        read_pairs(path)
