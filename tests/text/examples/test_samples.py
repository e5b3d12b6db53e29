import json

import docx
import openpyxl
import pytest

from assistant.errors import InputError
from assistant.text.examples.samples import read_samples, sentences_of

SENTENCES = ["I reckon Zoë’s plan is a fine one.", "Dr. Rao saw it at 3.30 and said so."]
TEXT = " ".join(SENTENCES)


def test_only_prose_is_taken_and_nothing_twice():
    text = (
        f"# A heading of several words\n\n{TEXT}\n\n```\nthis is some code here\n```\n\n"
        "> Somebody else said all of these words.\n\n"
        "- We walked to the harbour and back again, as we do on most of the\n"
        "  evenings in **high summer**.\n\n- Bring the long ladder with you.\n\n"
        f"Nous sommes allés au marché avec les enfants ce matin.\n\nYes.\n\n{SENTENCES[0]}\n"
    )
    assert sentences_of(text) == [
        *SENTENCES,
        "We walked to the harbour and back again, as we do on most of the evenings in "
        "**high summer**.",
        "Bring the long ladder with you.",
    ]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\r\n".join(SENTENCES)),
        ("a.md", TEXT),
        ("a.jsonl", "\n".join(map(json.dumps, SENTENCES))),
        ("a.json", json.dumps(SENTENCES)),
        ("a.txt", "\n".join(json.dumps({"Text": s, "title": "a b c"}) for s in SENTENCES)),
        ("a.jsonl", json.dumps({"id": 1, "post": TEXT, "author": "a b"})),
    ],
    ids=range(6),
)
def test_files_of_text(tmp_path, name, text, codec):
    (tmp_path / name).write_bytes(text.encode(codec))
    assert read_samples(tmp_path / name) == SENTENCES


@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}",
        'text\n"{}"\n"{}"',
        'id,post\n1,"{}"\n2,"{}"',
        "1;{}\n2;{}",
        "1\t{}\n2\t{}",
        'My posts of this year\n\ndate,author,text\n2026-03-01,Sam,"{}"\n2026-03-02,Sam,"{}"',
        '2026-03-01,Sam,"{}"\n2026-03-02,Sam,"{}"',
    ],
)
def test_a_column_of_a_table(tmp_path, form):
    sentences = ["Well, I reckon it is a fine plan.", "We sail at dawn, or so they say."]
    (tmp_path / "a.csv").write_text(form.format(*sentences))
    assert read_samples(tmp_path / "a.csv") == sentences


def test_an_unquoted_figure_stays_whole(tmp_path):
    sentences = ["It costs about $1,200 now, I hear.", "The bill came to 1,250,000 in all."]
    (tmp_path / "a.csv").write_text("\n".join(sentences))
    assert read_samples(tmp_path / "a.csv") == sentences


def test_a_column_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for sentence in SENTENCES:
        book.active.append([sentence])
    book.save(tmp_path / "a.xlsx")
    assert read_samples(tmp_path / "a.xlsx") == SENTENCES


def test_word(tmp_path):
    document = docx.Document()
    document.add_heading("A heading of several words")
    document.add_paragraph(TEXT)
    document.save(tmp_path / "a.docx")
    assert read_samples(tmp_path / "a.docx") == SENTENCES


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "", "no English sentence"),
        ("a.json", "[]", "no English sentence"),
        ("a.jsonl", '{"source": "a b c", "target": "d e f"}', "'source' or 'target'"),
        ("a.csv", "before,after\na b c,d e f", "'before' or 'after'"),
        ("a.pdf", "%PDF-1.4", "a PDF"),
    ],
)
def test_refusals(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        read_samples(tmp_path / name)
