import pytest

from assistant.text.edits.scope import segments_within
from assistant.text.segments.document import split

TEXT = "- We left at noon. They came at one.\n\n```\nsome code here\n```\n"


@pytest.mark.parametrize(
    ("within", "starts"),
    [
        (None, [2, 19]),
        ((5, 8), [2]),
        ((5, 19), [2]),
        ((5, 20), [2, 19]),
        ((0, 0), [2]),
        ((18, 18), [2]),
        ((19, 19), [19]),
        ((36, 36), [19]),
        ((37, 37), []),
        ((43, 52), []),
    ],
)
def test_a_range_or_a_caret_stands_for_whole_sentences(within, starts):
    assert [segment.start for segment in segments_within(split(TEXT), TEXT, within)] == starts
