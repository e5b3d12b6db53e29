"""Text that is cut and pasted keeps all that it holds. See word_files.py for the shorthand."""

import pytest
from lxml import etree

from tests.text.documents.word_files import W, opened, saved, shorthand, stories, tree, unzipped

RICH = "See *the* [big plan] «in {Table 1}» now.¹"
PLAIN = "See the big plan in Table 1 now."
HEAD, FIRST, SECOND = [["name"], ["site"]], [["Ann"], ["[here]¹"]], [["Bob"], ["none"]]


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (
            [f"L:{RICH}", "middle part", "last part"],
            f"middle part\n\nlast part\n\n{PLAIN}",
            ["middle part", "last part", f"L:{RICH}"],
        ),
        (
            [f"Hi all. {RICH} Bye.", "Other words."],
            f"Hi all. Bye.\n\nOther words. {PLAIN}",
            ["Hi all. Bye.", f"Other words. {RICH}"],
        ),
        (
            [f"{RICH} We met. It rained."],
            f"We met. It rained. {PLAIN}",
            [f"We met. It rained. {RICH}"],
        ),
        (
            [f"Hi all. {RICH}", "Bye now. The rain fell on us."],
            f"Hi all. The rain fell on us.\n\nBye now. {PLAIN}",
            ["Hi all. The rain fell on us.", f"Bye now. {RICH}"],
        ),
        (
            [f"Hi all. {RICH}", "we met", "it rained"],
            "Hi, all.\n\nWe met.\n\nPlease see the big plan in Table 1 today. It rained.",
            [
                "Hi, all.",
                "We met.",
                "Please see *the* [big plan] «in {Table 1}» today.¹ It rained.",
            ],
        ),
        (
            ["Read [the plan]¹ and the rest.", "Then sign it."],
            "Read and the rest.\n\nThen sign the plan it.",
            ["Read and the rest.", "Then sign [the plan]¹ it."],
        ),
        (
            [[[f"Hi all. {RICH}"], ["x y"]], "Other words."],
            f"Hi all.\n\nx y\n\nOther words. {PLAIN}",
            [[["Hi all."], ["x y"]], f"Other words. {RICH}"],
        ),
        (
            [f"Hi all. {RICH}", [["Other words."], ["x y"]], ""],
            f"Hi all.\n\nOther words. {PLAIN}\n\nx y",
            ["Hi all.", [[f"Other words. {RICH}"], ["x y"]], ""],
        ),
        (
            ["We met at [the old mill].¹ «Then» we left for home.", "Ask Ann about it."],
            "We met at we left for home.\n\nAsk Ann the old mill. Then about it.",
            ["We met at we left for home.", "Ask Ann [the old mill].¹ «Then» about it."],
        ),
        (
            [(HEAD, FIRST, SECOND), "end"],
            "name\n\nsite\n\nBob\n\nnone\n\nAnn\n\nhere\n\nend",
            [(HEAD, SECOND, FIRST), "end"],
        ),
        (
            ["top", FIRST, "a b", "c d", "e f", "g h", "end"],
            "top\n\na b\n\nc d\n\ne f\n\ng h\n\nAnn\n\nhere\n\nend",
            ["top", "a b", "c d", "e f", "g h", FIRST, "end"],
        ),
    ],
)
def test_with_and_without_tracked_changes(old, text, new):
    assert saved(old, text) == new


def test_pictures_between_paragraphs_and_bookmarks_move_with_them():
    document = opened("H:‹top›", "▣", "caption", "a", "b", "c")
    moved = document.encode("a\n\nb\n\nc\n\ntop\n\ncaption")
    assert shorthand(moved) == ["a", "b", "c", "H:‹top›", "▣", "caption"]


def test_a_comment_on_cells_that_were_cut_is_not_lost_with_their_row():
    old = ["one two three four", [["«Ann Lee"], ["Bob Day»"]], "end"]
    new = saved(old, "one two Ann Lee\n\nBob Day three four\n\nend")
    assert [str(new).count(sign) for sign in "«»"] == [1, 1]


def test_each_copy_in_a_tracked_move_has_its_own_note_and_comment():
    document = opened(f"Hi all. {RICH}", "Other words.")
    content = document.encode(f"Hi all.\n\nOther words. {PLAIN}\n\na note", track_changes=True)
    assert stories(content, "footnote") == [[" a note"]] * 2
    comments = etree.fromstring(unzipped(content)["word/comments.xml"])
    assert [comment.get(W + "id") for comment in comments] == ["7", "8"]
    for tag, numbers in [("footnoteReference", ["1", "2"]), ("commentRangeStart", ["7", "8"])]:
        assert [each.get(W + "id") for each in tree(content).iter(W + tag)] == numbers


def test_a_content_control_moves_with_its_text_and_comes_back_if_that_is_rejected():
    old = ["Hi all. My name is ⟦Jo Day⟧ now.", "Bye for today."]
    text = "Hi all.\n\nBye for today. My name is Jo Day now."
    assert saved(old, text) == ["Hi all.", "Bye for today. My name is ⟦Jo Day⟧ now."]
    root = tree(opened(*old).encode(text, track_changes=True))
    marks = [each for each in root.iter() if "customXml" in each.tag]
    assert [each.tag.removeprefix(W + "customXml") for each in marks] == [
        *["DelRangeStart", "DelRangeEnd"] * 2,
        *["InsRangeStart", "InsRangeEnd"] * 2,
    ]
    numbers = [each.get(W + "id") for each in marks]
    assert numbers[::2] == numbers[1::2]
    assert len(set(numbers) - {None}) == 4
    assert b"customXml" not in unzipped(opened(*old).encode(text))["word/document.xml"]


def test_a_rewrite_that_resembles_another_sentence_moves_nothing():
    old = ["I cannot make it tomorrow¹", "middle", "cant do tmrw"]
    text = "Regrettably, attendance is impossible\n\nmiddle\n\nI cannot make it tomorrow"
    new = ["Regrettably, attendance is impossible¹", "middle", "I cannot make it tomorrow"]
    assert saved(old, text) == new
