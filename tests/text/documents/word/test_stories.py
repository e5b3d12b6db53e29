"""Text boxes, footnotes and endnotes are part of the text. See word_files.py for the shorthand."""

import pytest
from lxml import etree

from assistant.text.documents.opening import parse_document
from tests.text.documents.word_files import (
    W,
    note,
    paragraph,
    shorthand,
    stories,
    unzipped,
    with_text_box,
    word_parts,
    zipped,
)

ENDNOTE = '<w:p><w:r><w:t>the end</w:t></w:r><w:r><w:endnoteReference w:id="2"/></w:r></w:p>'
CONTENT = zipped(
    word_parts(
        paragraph("sales went up.¹") + with_text_box("see the box", "its *huge* tbh") + ENDNOTE,
        footnotes=note("footnote", 1, "kinda, see [this]", "more stuff")
        + note("footnote", 5, "nothing refers to this"),
        endnotes=note("endnote", 2, "thx all"),
    )
)
BODY = ["sales went up.", "see the box", "the end"]
OTHERS = ["its huge tbh", "kinda, see this", "more stuff", "thx all"]


def encoded(paragraphs, track_changes=False):
    document = parse_document(CONTENT, "a.docx")
    return document.encode("\n\n".join(paragraphs), track_changes=track_changes)


def read(content):
    return [(entry.story, entry.text) for entry in parse_document(content, "a.docx").outline]


def test_they_follow_the_body():
    assert read(CONTENT) == list(zip([0, 0, 0, 1, 2, 2, 3], BODY + OTHERS, strict=True))


@pytest.mark.parametrize("verdict", [None, "accept"])
def test_each_is_rewritten_in_its_place(verdict):
    new = ["It is large.", "Somewhat; see this.", "More follows.", "Thank you."]
    content = encoded(BODY + new, track_changes=bool(verdict))
    assert stories(content, "txbxContent", verdict) == [["It is *large*."]] * 2
    assert stories(content, "footnote", verdict)[0] == [" Somewhat; see [this].", "More follows."]
    assert stories(content, "endnote", verdict) == [[" Thank you."]]
    assert shorthand(content) == shorthand(CONTENT)
    for tag in ("txbxContent", "footnote", "endnote") if verdict else ():
        assert stories(content, tag, "reject") == stories(CONTENT, tag)


def test_only_the_part_that_changed_is_written():
    before, after = unzipped(CONTENT), unzipped(encoded([*BODY, *OTHERS[:3], "Thank you."]))
    assert [name for name in before if before[name] != after[name]] == ["word/endnotes.xml"]


def test_a_paragraph_typed_at_the_very_end_joins_the_body():
    assert read(encoded([*BODY, *OTHERS, "one more point"]))[3] == (0, "one more point")


def test_a_paragraph_typed_within_a_note_joins_the_note():
    assert (2, "in between") in read(encoded([*BODY, *OTHERS[:2], "in between", *OTHERS[2:]]))


def test_a_paragraph_pasted_at_the_very_end_joins_the_body():
    assert shorthand(encoded([*BODY[1:], *OTHERS, BODY[0]]))[-1] == "sales went up.¹"


@pytest.mark.parametrize("verdict", [None, "accept"])
def test_deleting_the_text_of_a_note_deletes_the_note(verdict):
    content = encoded([*BODY, OTHERS[0], OTHERS[3]], track_changes=bool(verdict))
    assert shorthand(content, verdict)[0] == "sales went up."
    assert (b"kinda" in unzipped(content)["word/footnotes.xml"]) == bool(verdict)


def test_a_text_box_outlives_its_paragraph_unless_its_text_is_deleted_too():
    assert shorthand(encoded([BODY[0], BODY[2], *OTHERS]))[1] == "▤"
    assert not stories(encoded([BODY[0], BODY[2], *OTHERS[1:]]), "txbxContent")


def test_text_typed_in_place_of_a_deleted_note_is_not_lost():
    content = encoded([*BODY[:2], *OTHERS[:3], "something quite new"])
    assert (0, "something quite new") in read(content)
    assert b"thx all" not in unzipped(content)["word/endnotes.xml"]


def test_a_paragraph_that_is_joined_to_a_deleted_note_is_not_lost():
    cited = "See the annual report of the club, page four."
    body = paragraph("We won the cup this year.¹") + paragraph("Good.") + paragraph("Thanks, all.")
    content = zipped(word_parts(body, footnotes=note("footnote", 1, cited)))
    document = parse_document(content, "a.docx")
    joined = f"Thanks, all. {cited}"
    assert read(document.encode(f"Good.\n\n{joined}")) == [(0, "Good."), (0, joined)]
    assert read(document.encode("Good.\n\nConsult the club's annual report.")) == [(0, "Good.")]


def test_what_is_left_of_the_end_stays_in_the_body():
    assert read(encoded([BODY[0], "se"])) == [(0, BODY[0]), (0, "se")]


def test_a_text_that_replaces_everything_is_the_body():
    new = ["alpha beta", "gamma delta", "epsilon", "zeta eta"]
    assert read(encoded(new)) == [(0, text) for text in new]


def addresses(content, part):
    """Those of the links in a part, read as Word would."""
    members = unzipped(content)
    listed = etree.fromstring(members[f"word/_rels/{part}.xml.rels"])
    targets = {entry.get("Id"): entry.get("Target") for entry in listed}
    links = etree.fromstring(members[f"word/{part}.xml"]).iter(W + "hyperlink")
    return [targets[identifier] for link in links for identifier in link.values()]


@pytest.mark.parametrize("verdict", [None, "accept"])
def test_text_moved_between_body_box_and_note_keeps_its_links_and_formatting(verdict):
    rich, plain = "See *the* [big plan] in {Table 1} now.", "See the big plan in Table 1 now."
    body = paragraph(f"Hi all.¹ {rich}") + with_text_box("Bye for today.", "A box of words.")
    document = parse_document(zipped(word_parts(body)), "a.docx")

    def moved(document, *paragraphs):
        return document.encode("\n\n".join(paragraphs), track_changes=bool(verdict))

    boxed = moved(document, "Hi all.", "Bye for today.", f"A box of words. {plain}", "a note")
    assert stories(boxed, "txbxContent", verdict) == [[f"A box of words. {rich}"]] * 2
    texts = "Hi all.", "Bye for today.", "A box of words.", f"a note {plain}"
    noted = moved(document, *texts)
    assert shorthand(noted, verdict)[0] == "Hi all.¹"
    assert stories(noted, "footnote", verdict) == [[f" a note {rich}"]]
    assert addresses(noted, "footnotes") == ["https://example.org/"]

    back = moved(parse_document(document.encode("\n\n".join(texts)), "a.docx"), document.text)
    assert shorthand(back, verdict)[0] == f"Hi all.¹ {rich}"
    assert addresses(back, "document") == ["https://example.org/"]


def test_a_whole_paragraph_joins_the_story_that_it_is_pasted_into():
    content = encoded([BODY[0], OTHERS[0], *BODY[1:], *OTHERS[1:]])
    assert shorthand(content)[1] == "its *huge* tbh"
    content = encoded([*BODY[:2], *OTHERS[:2], BODY[2], *OTHERS[2:]])
    assert (2, "the end") in read(content)


def test_blank_lines_are_saved_within_a_note_and_not_before_it():
    content = encoded([*BODY, OTHERS[0], "", OTHERS[1], "", *OTHERS[2:]])
    assert stories(content, "footnote")[0] == [" kinda, see [this]", "", "more stuff"]
    assert shorthand(content) == shorthand(CONTENT)
