import pytest

from assistant.results import Candidate
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.swaps import Swap, commonest_swap

FRAMES = ("{} came late.", "We met {} today.", "Tell {}, please.")
SWAP = Replacement("customers", "clients")


def edits(old, new, frames=FRAMES):
    def written(frame, words):
        return frame.format(words)[0].upper() + frame.format(words)[1:]

    return [
        Choice("formal", f, written(f, new), shown=(Candidate(written(f, old), 0, 1, 1),), pick=0)
        for f in frames
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("customers", "clients"), ("our staff", "Acme people"), ("do not", "don't"), ("Bob", "Rob")],
)
def test_a_swap_in_three_sentences_is_found(old, new):
    assert commonest_swap(edits(old, new), Glossary(), []) == Swap(Replacement(old, new), 3)


def test_an_article_that_changes_with_the_word_is_no_part_of_the_swap():
    swap = commonest_swap(edits("an error", "a slip"), Glossary(), [])
    assert swap.replacement == Replacement("error", "slip")


@pytest.mark.parametrize(
    "choices",
    [
        edits("customers", "clients", FRAMES[:2] * 3),
        edits("them", "us"),
        edits("12", "13"),
        edits("acme", "Acme"),
        edits("customers", "all those whom we serve so gladly"),
        [Choice("formal", f.format("customers"), f.format("clients")) for f in FRAMES],
    ],
    ids=["two sentences", "grammar", "numbers", "case", "long", "nothing shown"],
)
def test_other_edits_are_not_offered(choices):
    assert commonest_swap(choices, Glossary(), []) is None


@pytest.mark.parametrize(
    ("glossary", "declined"),
    [
        (Glossary(), [Replacement("Customers", "clients")]),
        (Glossary(("customers",)), []),
        (Glossary((), (SWAP,)), []),
        (Glossary((), (Replacement("clients", "customers"),)), []),
    ],
)
def test_nothing_is_offered_against_an_answer_or_the_glossary(glossary, declined):
    assert commonest_swap(edits(SWAP.old, SWAP.new), glossary, declined) is None
