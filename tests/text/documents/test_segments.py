"""The segmenter reads a Word file's text by its outline, and not as Markdown."""

import pytest

from assistant.text.segments.document import split
from tests.text.documents.word_files import opened


def segments(*items, edit=str):
    document = opened(*items)
    return split(edit(document.text), outline=document.outline)


@pytest.mark.parametrize(
    ("items", "masked"),
    [
        (["\tfix x = y pls", "     ok then"], ["fix [code1] pls", "ok then"]),
        (
            ["~~~", "so what now", "<!-- and then", "we go"],
            ["so what now", "<!-- and then", "we go"],
        ),
        (["---", "title: we go", "---"], ["title: we go"]),
        (["1.\twho goes\tnot me"], ["who goes", "not me"]),
        (["cant come\nthx anyway"], ["cant come", "thx anyway"]),
        ([[["42"], ["3.5"], ["1. we go"], ["$4,200"]], ""], ["we go"]),
        (["C:print hello to all", "run `git add` pls"], ["run [code1] pls"]),
        (["`a typescript, all of it`"], ["a typescript, all of it"]),
        (["see [the plan] n {Table 1} pls"], ["see [link1] n [code2] pls"]),
        (["so ∑ beats ∑ imo. and ∑ does too"], ["so [code1] imo.", "and [code1] does too"]),
        (["“see [the plan] pls”"], ["see [link1] pls"]),
        (["the colo⊕u⊙r is meh⊖"], ["the [code1] is meh"]),
    ],
)
def test_what_the_model_reads(items, masked):
    assert [segment.masked for segment in segments(*items)] == masked


def test_only_body_text_gains_a_full_stop():
    found = segments("H:we go", "L:We go", [["we go"]], "we go")
    restored = [segment.restore("We leave | now.") for segment in found]
    assert restored == ["We leave | now"] * 3 + ["We leave | now."]


def test_the_outline_follows_edits():
    items = ["H:the title", "first run `git add` pls. then read [the plan] ok"]
    found = segments(
        *items, edit=lambda text: "new words here\n\n" + text.replace(". ", ".\n\nso ")
    )
    assert [(segment.masked, segment.fit.place.name) for segment in found] == [
        ("new words here", "BODY"),
        ("the title", "HEADING"),
        ("first run [code1] pls.", "BODY"),
        ("so then read [link1] ok", "BODY"),
    ]
