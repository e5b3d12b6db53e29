"""A Word file is read as Word shows it. See word_files.py for the shorthand."""

import pytest

from assistant.text.documents.opening import open_document, parse_document
from assistant.text.documents.word.reading import Reader
from assistant.text.outline import Fixed, follow
from assistant.text.segments.document import split
from tests.paths import FIXTURES
from tests.text.documents.word_files import (
    W,
    blocks,
    opened,
    paragraph,
    saved,
    shorthand,
    tree,
    word_parts,
    zipped,
)

SAMPLES = FIXTURES / "word"


def rewritten(document, replacements):
    """Its text after a rewriter that sees only segments, and makes these replacements in them."""
    text = document.text
    for segment in reversed(split(text, outline=document.outline)):
        rewrite = segment.masked
        for old, new in replacements.items():
            rewrite = rewrite.replace(old, new)
        text = text[: segment.start] + segment.restore(rewrite) + text[segment.end :]
    return text


def paragraph_texts(content):
    return ["".join(t.text for t in p.iter(W + "t")) for p in tree(content).iter(W + "p")]


def test_struck_words_stay_as_they_are():
    document = open_document(SAMPLES / "struck.docx")
    text = rewritten(document, {"we": "We", "hate": "dislike", " tbh": ""})
    assert shorthand(document.encode(text)) == ["We ≁hate ≁like the new logo."]


def test_a_word_added_after_two_line_breaks_opens_its_sentence():
    document = open_document(SAMPLES / "two-breaks.docx")
    text = rewritten(document, {"will": "I will"})
    assert shorthand(document.encode(text)) == ["Hi Bob,\n\nI will call you tomorrow."]


def test_emoji_drop_caps_deleted_marks_and_hiding_styles():
    document = open_document(SAMPLES / "word-features.docx")
    assert document.text.split("\n\n") == [
        "thx a lot 😊",
        "The report is kinda late.",
        "We will not pay the fee.",
        "We accept the offer. ",
    ]
    changes = {"thx a lot 😊": "Thank you.", "The r": "Our r", "the fee": "it", "dont": "do not"}
    assert paragraph_texts(document.encode(rewritten(document, changes))) == [
        "Thank you.",
        *("O", "ur report is kinda late."),
        *("We will not ", "pay it."),
        "We accept the offer. dont go above 5k",
    ]


def test_a_text_box_is_rewritten():
    document = open_document(SAMPLES / "text-box.docx")
    content = document.encode(rewritten(document, {"cant make it tmrw lol": "I cannot come."}))
    assert "".join(tree(content).find(f".//{W}txbxContent").itertext()) == "I cannot come."


def test_empty_paragraphs_are_not_read_one_by_one(monkeypatch):
    read, calls = Reader._paragraph, []
    monkeypatch.setattr(Reader, "_paragraph", lambda *given: calls.append(1) or read(*given))
    assert open_document(SAMPLES / "empty-paragraphs.docx").text == "i cant go"
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (["hi bob\n\n\nsee u"], "Hi Bob,\nI see you", ["Hi Bob,\n\n\nI see you"]),
        (["one\n\ntwo"], "one two", ["one two"]),
        (["thx ☺ bye"], "Thanks 😊 goodbye", ["Thanks ☺ goodbye"]),
        (["one two\n", "three"], "one two three", ["one two three"]),
        (["thx ☺"], "Thanks.", ["Thanks."]),
        (["D:T", "he plan is meh"], "The plan is poor", ["D:T", "he plan is poor"]),
        (["D:T", "he plan is meh"], "“Our plan” is meh", ["D:“O", "ur plan” is meh"]),
        (["D:I", " cant go"], "We cannot go", ["D:W", "e cannot go"]),
        (["a b", "D:T", "he end", "c d"], "a b\n\nc d", ["a b", "c d"]),
        (["a b", "D:T", "he end"], "a b", ["a b"]),
        (["D:T", "he end"], "new one\n\nThe end", ["new one", "D:T", "he end"]),
        (
            ["J:we wont ", "J:", "pay it"],
            "We will not pay it.",
            ["J:We will not ", "J:", "pay it."],
        ),
        (["J:so we ", "go"], "new one\n\nso we go", ["new one", "J:so we ", "go"]),
        (["we ░secret░go"], "We go.", ["We ░secret░go."]),
        (["we ≁hate≁ like it"], "We hate really like it", ["We ≁hate≁ really like it"]),
        (["Q:to be or not"], "to be or not\n\nI agree", ["Q:to be or not", "I agree"]),
    ],
)
def test_an_edit_is_saved_where_word_shows_it(old, text, new):
    assert saved(old, text) == new


def _style(name, kind, properties, more=""):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}">{more}<w:rPr>{properties}</w:rPr></w:style>'
    )


@pytest.mark.parametrize(
    ("of_paragraph", "of_run", "is_shown"),
    [
        ("Hidden", "", False),
        ("Derived", "", False),
        ("Hidden", '<w:vanish w:val="0"/>', True),
        ("Hidden", '<w:rStyle w:val="Aside"/>', True),
        ("Plain", '<w:rStyle w:val="Aside"/>', False),
        ("Plain", "<w:webHidden/>", True),
    ],
)
def test_hiding_follows_words_rules_for_styles(of_paragraph, of_run, is_shown):
    styles = (
        _style("Hidden", "paragraph", "<w:vanish/>")
        + _style("Derived", "paragraph", "", '<w:basedOn w:val="Hidden"/>')
        + _style("Aside", "character", "<w:vanish/>")
    )
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="{of_paragraph}"/></w:pPr>'
        f"<w:r><w:rPr>{of_run}</w:rPr><w:t>words</w:t></w:r></w:p>"
    )
    document = parse_document(zipped(word_parts(body, styles=styles)), "a.docx")
    assert document.text == ("words" if is_shown else "")


def test_a_deleted_row_and_the_notes_of_hidden_text_are_not_read():
    row = blocks([[["gone¹"]]]).replace("<w:tr>", '<w:tr><w:trPr><w:del w:id="3"/></w:trPr>')
    hidden = paragraph("kept¹").replace("<w:r><w:foot", "<w:r><w:rPr><w:vanish/></w:rPr><w:foot")
    assert parse_document(zipped(word_parts(row + hidden)), "a.docx").text == "kept"


def test_quotations_equations_and_citations_are_not_the_writers_prose():
    document = opened("Q:u gotta go", "so {(Lee, gonna go)} n ∑ hold", [["Q:i gotta go"]], "")
    assert rewritten(document, {"go": "GO", "so": "Thus"}).split("\n\n") == [
        "u gotta go",
        "Thus (Lee, gonna go) n \ufffc hold",
        "i gotta go",
    ]


def test_a_quotation_stays_one_when_it_is_edited_or_moved():
    document = opened("Q:to be or not to be", "my own words here", "and some more of them")
    edited = document.text.replace("or not", "or, well, not")
    moved = "my own words here\n\nand some more of them\n\nto be or not to be"
    assert [e.is_quotation for _, e in follow(document.outline, edited)] == [True, False, False]
    assert [e.is_quotation for _, e in follow(document.outline, moved)] == [False, False, True]


def test_a_link_is_still_kept_in_a_sentence_that_was_moved():
    document = opened("First things first. Do see [the plan] today.", "Other words go here.")
    text = "First things first.\n\nOther words go here. Do see the plan today."
    assert [e.fixed for _, e in follow(document.outline, text)] == [(), (Fixed(28, 36, "link"),)]


def test_each_of_many_links_is_found_after_an_edit():
    document = opened(" ".join(f"this is [this] no {number}." for number in range(12)))
    text = document.text.replace("this is", "So see")
    ((_, entry),) = follow(document.outline, text)
    assert [text[span.start - 4 : span.end] for span in entry.fixed] == ["see this"] * 12
    assert len(set(entry.fixed)) == 12


def test_a_sentence_does_not_run_on_across_a_blank_line():
    document = opened("we are going to the\n\nstore is closed")
    found = split(document.text, outline=document.outline)
    assert [segment.masked for segment in found] == ["we are going to the", "store is closed"]
