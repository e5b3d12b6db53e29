"""The review's bookkeeping, against a model that tags every character."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.results import Candidate, SegmentResult
from assistant.userdata.options import Options
from ui.review.review import Review
from ui.writing.spans import Edit

SENTENCES = 6
TEXT = "abc. " * SENTENCES
# Each is the gap since the last edit, how much is removed, and how much is added.
BATCH = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 7), st.integers(1, 3)), min_size=1)


@given(st.lists(BATCH | st.just("arrive")))
def test_just_the_intact_sentences_stay_and_are_where_they_say(steps):
    review, cells = Review(TEXT, Options(), lambda start, end: ""), list(range(len(TEXT)))
    starts = list(range(0, len(TEXT), 5))
    waiting = iter(starts)
    for step in [*steps, *["arrive"] * SENTENCES]:
        if step != "arrive":
            edits, end = [], 0
            for gap, removed, added in step:
                start = min(end + gap, len(cells))
                edits.append(Edit(start, min(start + removed, len(cells)), added))
                cells[start : start + removed] = [None] * added
                end = start + added
            review.follow(edits)
        elif (at := next(waiting, None)) is not None:
            review.add(SegmentResult(at, at + 4, "abc.", (Candidate("A.", 0, 1, 1),), "A."))
    intact = [
        (start, at)
        for start in starts
        for at in range(len(cells))
        if cells[at : at + 4] == list(range(start, start + 4))
    ]
    assert [(each.result.start, review.span(each).start) for each in review.pending] == intact


@pytest.mark.parametrize(
    ("before", "after", "stands"),
    [
        ("cant go ", "cant go today", False),
        ("cant go ", "cant go \ntoday", True),
        ("cant go ", "Sorry, cant go ", False),
        ("cant go ", "Hi. cant go ", True),
        ("Hi. cant go", "Hi cant go", False),
        ("Note, cant go", "My note, cant go", True),
    ],
)
def test_a_sentence_that_has_become_part_of_a_longer_one_no_longer_stands(before, after, stands):
    review = Review(before, Options(), lambda start, end: after[start:end])
    old, new = before.index("cant"), after.index("cant")
    review.add(SegmentResult(old, old + 7, "cant go", (Candidate("No.", 0, 1, 1),), "No."))
    review.follow([Edit(0, old, new)])
    assert review.stands_alone(review.current) is stands
