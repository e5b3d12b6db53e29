from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.text.edits.diff import Change, word_diff

PIECES = st.sampled_from(
    ["a", "b", "it's", " ", "  ", "\n", "\u00a0", ",", "4,200", "😀", "\u0301"]
)
TEXTS = st.one_of(st.text(), st.lists(PIECES).map("".join))


@given(TEXTS, TEXTS)
@settings(deadline=None, database=None)
def test_changes_join_back_to_both_texts_and_alternate(before, after):
    changes = word_diff(before, after)
    assert "".join(change.before for change in changes) == before
    assert "".join(change.after for change in changes) == after
    assert all(change.before or change.after for change in changes)
    assert all(first.changed != second.changed for first, second in pairwise(changes))


def test_equal_texts_are_one_unchanged_stretch():
    assert word_diff("All is well.", "All is well.") == [Change("All is well.", "All is well.")]
    assert word_diff("", "") == []


def test_neighbouring_words_make_one_change():
    assert word_diff("cant make it tmrw", "I cannot make it tomorrow.") == [
        Change("cant", "I cannot"),
        Change(" make it ", " make it "),
        Change("tmrw", "tomorrow."),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("4,200", "4,300"), ("it's", "its"), ("9:30", "9:45"), ("👍🏽", "👍🏿"), ("🇫🇷", "🇫🇮")],
)
def test_numbers_contractions_and_emoji_change_whole(old, new):
    changes = word_diff(f"so {old} then", f"so {new} then")
    assert [change for change in changes if change.changed] == [Change(old, new)]


def test_one_change_is_found_in_a_long_text():
    text = " ".join(f"the word{number} is" for number in range(3000))
    changes = word_diff(text, text.replace("word1500", "other"))
    assert [change for change in changes if change.changed] == [Change("word1500", "other")]


def test_a_kept_name_is_not_shown_as_changed_for_the_sake_of_a_small_word():
    changes = word_diff("send it to Priya", "Priya should receive it")
    assert Change("Priya", "Priya") in changes
