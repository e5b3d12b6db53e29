import re
from collections import Counter
from dataclasses import replace

import pytest

from assistant.results import Candidate
from assistant.rewriting.checks.contractions import contracted_share
from assistant.styles.pool import find_style
from assistant.styles.versions import note_try
from assistant.text.examples.pair import Pair
from assistant.training.learning.data import keeping_facts, training_data
from assistant.training.learning.replay import agreeing, own_pairs
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.readiness import is_due, style_of, usable
from tests.training.learning.pirate import CHOICES


@pytest.fixture(scope="module")
def own():
    return own_pairs(find_style("formal"))[:1500]


def shown(*texts):
    return tuple(Candidate(text, 0, 1, 1) for text in texts)


@pytest.mark.parametrize(
    ("blend", "style"),
    [("plain", "plain"), ("formal:0.3, concise:0.7", "concise"), ("a:0.5,b", "b"), ("a:x", "a")],
)
def test_a_choice_counts_for_the_heaviest_style(blend, style):
    assert style_of(blend) == style


def test_only_the_last_word_on_a_sentence_is_used():
    first, second, third = CHOICES[:3]
    corrected = replace(first, chosen="It be ready.")
    rejected = replace(second, chosen=second.source, rejected=True)
    unread = replace(third, shown=shown(third.chosen), pick=0, in_bulk=True)
    assert usable([first, second, corrected, rejected, unread], "Formal") == [corrected]


def test_accepting_ones_own_version_again_does_not_demote_it():
    again = replace(CHOICES[0], shown=shown(CHOICES[0].chosen), pick=0)
    assert usable([CHOICES[0], again], "formal") == [CHOICES[0]]


def test_training_is_due_after_thirty_new_choices():
    choices = [Choice("formal", f"s{n}", "t", time="2026-01-02T00:00+00:00") for n in range(30)]
    assert (is_due(choices, "formal", "quick"), is_due(choices[1:], "formal", "quick")) == (
        True,
        False,
    )
    note_try(find_style("formal"), "quick", "2026-01-03T00:00+00:00")
    assert (is_due(choices, "formal", "quick"), is_due(choices, "formal", "best")) == (False, True)


def test_edits_count_most_and_what_is_held_back_is_never_seen():
    def as_kind(place, choice):
        texts = [("x", "y"), ("x", choice.chosen), (choice.chosen, "y")][place % 3]
        return replace(choice, shown=shown(*texts), pick=int(place % 3 == 1))

    choices = [as_kind(*each) for each in enumerate(CHOICES)]
    data = training_data(choices, [Pair(c.source, "Other.") for c in CHOICES], as_typed=False)
    seen, held = Counter(p.source for p in data.training), {p.source for p in data.held_back}
    assert len(held) == 3
    for place, choice in enumerate(choices):
        assert seen[choice.source] == (0 if choice.source in held else 3 - place % 3)


def test_a_corrected_figure_is_not_learned_but_a_pet_name_is():
    signed = [replace(c, chosen=f"{c.source} Regards, Zofia") for c in CHOICES]
    assert keeping_facts([*signed, Choice("formal", "its $40", "It is $45.")]) == signed


def test_a_writer_like_the_style_keeps_most_of_its_pairs(own):
    assert len(list(agreeing(own[40:], own[:40]))) > len(own) / 3


@pytest.mark.parametrize(
    ("old", "new", "contradicts"),
    [
        (r"\b(do|is|was|has|did) not\b", r"\1n't", lambda text: contracted_share(text) == 0),
        (r"\?$", "? Much obliged.", lambda text: text.endswith("?")),
        (r"\bPlease\b", "Kindly", lambda text: text.startswith("Please")),
        (r", (?:and|but) (\w)", r". \1", lambda text: len(text.split()) > 18 and ". " not in text),
    ],
)
def test_pairs_that_contradict_a_habit_are_not_replayed(own, old, new, contradicts):
    edited = [Pair(p.source, re.sub(old, new, p.target)) for p in own if re.search(old, p.target)]
    chosen = (
        edited[:20]
        + [p for p in own if not re.search(old, p.target) and not contradicts(p.target)][:15]
    )
    kept = list(agreeing(own, chosen))
    assert len(kept) > 50
    before, after = (sum(map(contradicts, (p.target for p in s))) / len(s) for s in (own, kept))
    assert after < before / 4
