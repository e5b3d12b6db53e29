import pytest

from assistant.results import Candidate, Notice
from assistant.training.creation.neutral import pair_for
from tests.training.creation.engines import result_of

SENTENCE = "the boat be ready"


def written(text, kind=None):
    return Candidate(text, 0, 1, 1, (Notice(kind, "is wrong"),) if kind else ())


COPY, TIDIED, GOOD = written(SENTENCE), written("The boat be ready."), written("The boat is ready.")
FAILED, DRIFTED = written("The boat is not ready.", "negation"), written("It is.", "meaning")


@pytest.mark.parametrize(
    ("first", "second", "chosen"),
    [
        ([GOOD], None, GOOD),
        ([DRIFTED, GOOD], None, GOOD),
        ([COPY], [GOOD], GOOD),
        ([FAILED], [GOOD], GOOD),
        ([TIDIED], [GOOD], GOOD),
        ([TIDIED], [FAILED], TIDIED),
        ([COPY, DRIFTED], [], None),
    ],
)
def test_the_first_sound_paraphrase_in_other_words_is_taken(first, second, chosen):
    pair = pair_for(SENTENCE, [first, second], lambda style, text: result_of(text, *style))
    assert (pair and (pair.source, pair.target)) == (chosen and (chosen.text, SENTENCE))
