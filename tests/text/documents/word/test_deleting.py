"""Deleted text takes along what it holds, and a rewrite does not. See word_files.py."""

from io import BytesIO

import docx
import pytest

from assistant.text.documents.opening import parse_document
from assistant.text.edits.diff import words_removed
from tests.text.documents.word_files import MAIN, paragraph, saved, unzipped, word_parts, zipped

PIXEL = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (["a", "«sack Bob»¹ ▣░soon░", "c"], "a\n\nc", ["a", "c"]),
        (["Hi all. «Sack▣ Bob».¹ Bye now."], "Hi all. Bye now.", ["Hi all. Bye now."]),
        (["Hi all. Sack Bob.¹"], "Hi all.", ["Hi all."]),
        (["Sales rose.¹ Sack Bob. Bye."], "Sales rose. Bye.", ["Sales rose.¹ Bye."]),
        (
            ["hi all. We mean to sack Bob and Ann before the spring.¹ bye now."],
            "Hi, all. Goodbye now.",
            ["Hi, all. Goodbye now."],
        ),
        (["We owe «Bob and »Ann money."], "We owe Ann money.", ["We owe Ann money."]),
        (["a", "b c", "▣", "", "d e", "f"], "a\n\nf", ["a", "f"]),
        (["a", "b «c", "d» e", "f"], "a\n\nf", ["a", "f"]),
        ([([["a"], ["b"]], [["c d"], ["▣"]]), "e"], "a\n\nb\n\ne", [[["a"], ["b"]], "e"]),
        ([([["a"]], [[[["b"]], "c"]]), "e"], "a\n\ne", [[["a"]], "e"]),
        (["a", ([["b"], ["c"]], [[""], ["▣"]]), "e"], "a\n\ne", ["a", "e"]),
    ],
)
def test_deleted_text_takes_its_notes_comments_pictures_and_rows(old, text, new):
    assert saved(old, text) == new


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (["a", "▣", "b c", "d"], "a\n\nd", ["a", "▣", "d"]),
        (["«a", "b c»", "d"], "a\n\nd", ["«a", "»d"]),
        (["lol.¹ We ship today."], "We ship today.", ["¹We ship today."]),
        (["It is «really» good."], "It is good.", ["It is «good»."]),
        (["We won, as Lee found,¹ at home."], "We won at home.", ["We won¹ at home."]),
        (["nope. gotta run home.¹"], "No, I must leave.", ["No, I must leave.¹"]),
    ],
)
def test_what_may_belong_to_the_remaining_text_stays(old, text, new):
    assert saved(old, text) == new


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("We won, as Lee found,¹ at home.", "We won at home.", "We won at home."),
        ("We saw Lee's¹ old ▣ chart today.", "We saw nothing today.", "We saw nothing today."),
        ("Hi all. Sack Bob Day.¹ Bye.", "Hi all. Keep calm. Bye.", "Hi all. Keep calm. Bye."),
        ("Hi all. Sack Bob Day.¹", "Hi all. Keep calm.", "Hi all. Keep calm."),
    ],
)
def test_words_take_their_notes_and_pictures_unless_a_rewrite_removed_them(old, text, new):
    assert saved([old], text, reworded=set()) == [new]
    for reworded in (None, words_removed(old.replace("¹", ""), text)):
        (kept,) = saved([old], text, reworded)
        assert [kept.count(sign) for sign in "¹▣"] == [old.count(sign) for sign in "¹▣"]


@pytest.mark.parametrize(
    ("old", "text"),
    [
        ("Sales rose sharply¹ in May.", "Sales rose in May."),
        ("As Lee found,¹ we won.", "As Kim Park showed, we won."),
        ("Sales rose last spring.¹", "Sales rose in May."),
        ("Lee found¹ errors in the data.", "In the data, errors were what Lee found."),
    ],
)
def test_correcting_or_reordering_words_by_hand_keeps_their_note(old, text):
    assert "¹" in saved([old], text, reworded=set())[0]


def test_nothing_of_deleted_text_is_left_in_any_part():
    comment = (
        '<w:comment w:id="7"><w:p w14:paraId="0A"><w:r><w:t>a remark</w:t></w:r></w:p></w:comment>'
    )
    parts = word_parts(
        paragraph("stay") + paragraph("«sack [Bob]»¹"),
        comments=comment,
        commentsExtended='<w:commentEx w14:paraId="0A"/><w:commentEx w14:paraId="0B"/>',
        commentsIds='<w:commentId w14:paraId="0A" w14:durableId="1A"/>',
        commentsExtensible='<w:commentExtensible w14:durableId="1A"/>',
    )
    document = parse_document(zipped(parts), "a.docx")
    everything = b"".join(unzipped(document.encode("stay\n\na note")).values())
    traces = [b"sack", b"Bob", b"a note", b"a remark", b"example.org", b'"0A"', b'"1A"', b'"0B"']
    assert [trace for trace in traces if trace in everything] == [b'"0B"']
    tracked = unzipped(document.encode("stay\n\na note", track_changes=True))
    assert [name for name in parts if tracked[name] != parts[name].encode()] == [MAIN]


@pytest.mark.parametrize(("text", "pictures"), [("one\n\nthree", 1), ("three", 0)])
def test_a_picture_leaves_the_file_with_its_last_use(text, pictures):
    made, content = docx.Document(), BytesIO()
    for words in ("one", "two"):
        made.add_paragraph(words).add_run().add_picture(BytesIO(PIXEL))
    made.add_paragraph("three")
    made.save(content)
    result = parse_document(content.getvalue(), "a.docx").encode(text)
    assert list(unzipped(result).values()).count(PIXEL) == pictures
    assert len(docx.Document(BytesIO(result)).inline_shapes) == pictures
