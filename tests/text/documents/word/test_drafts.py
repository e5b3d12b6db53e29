"""A draft in format 1 is saved with all that its text did not show."""

from assistant.text.documents.opening import parse_document
from assistant.text.documents.word.drafts import upgraded
from tests.text.documents.word_files import (
    blocks,
    shorthand,
    stories,
    with_text_box,
    word_parts,
    zipped,
)


def test_the_edits_are_kept_and_nothing_else_changes():
    items = ["thx ☺¹", "D:T", "he plan", "J:we wont ", "pay", "we accept ░max 5k░"]
    original = zipped(word_parts(blocks(items) + with_text_box("see box", "in the box")))
    draft = (
        "Thanks \n\nT\n\nhe plan\n\nwe wont \n\npay up\n\nwe accept max 5k\n\nsee box\n\nP.S. hi"
    )
    content = parse_document(original, "a.docx").encode(upgraded(draft, original, "a.docx"))
    assert shorthand(content) == [
        *("Thanks ☺¹", "D:T", "he plan", "J:we wont ", "pay up", "we accept ░max 5k░"),
        *("see box▤", "P.S. hi"),
    ]
    assert stories(content, "footnote") == [[" a note"]]
    assert stories(content, "txbxContent") == [["in the box"]] * 2
