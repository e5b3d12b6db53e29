"""Turns the user's choices into pairs to train on, and pairs held back to test on."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from assistant.rewriting.checks.contractions import contracted_share
from assistant.rewriting.checks.facts import check
from assistant.rewriting.pet_phrases import digest_of, without_pet_phrases
from assistant.text.examples.pair import Pair
from assistant.text.words.informal import informal_words
from assistant.training.creation.habits import FACTS, habits_of
from assistant.training.learning.replay import agreeing
from assistant.training.pairs import as_learned
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.readiness import one_line

MOST_CHOICES = 200  # the latest
_HELD_BACK_SHARE, _FEWEST_HELD_BACK, _MOST_HELD_BACK = 0.2, 3, 16
_EDITED, _PICKED, _ACCEPTED = 3, 2, 1  # times that a choice is trained on
_SELF_PAIRED = 6  # Every so many replayed targets show that good text stays as it is.
_CONTRACTED = 0.4  # of the places that could be
_PET_WORD = 3  # choices that keep an informal word


@dataclass(frozen=True)
class TrainingData:
    training: tuple[Pair, ...] = field(repr=False)  # masked, repeated by weight, with the replay
    held_back: tuple[Pair, ...] = field(repr=False)  # as written
    trained_on: int  # choices
    may_change: tuple[str, ...]
    pet_phrases: tuple[str, ...]
    contractions: bool


def digest(choice: Choice) -> str:
    return hashlib.sha256(repr((choice.source, choice.chosen)).encode()).hexdigest()


def keeping_facts(choices: Sequence[Choice]) -> list[Choice]:
    """The choices that change no name, number or date, which a model must never learn to do."""
    pairs = [_pair(choice) for choice in choices]
    phrases = habits_of(pairs).pet_phrases

    def changes_facts(pair: Pair) -> bool:
        notices = check(pair.source, without_pet_phrases(pair.source, pair.target, phrases))
        return any(notice.kind in FACTS for notice in notices)

    return [
        c for c, pair in zip(choices, as_learned(pairs), strict=True) if not changes_facts(pair)
    ]


def training_data(
    choices: Sequence[Choice], own: Sequence[Pair], *, as_typed: bool
) -> TrainingData:
    """`own` are the style's own pairs, some of which are mixed in against forgetting."""
    # By a hash of the source, so that later runs hold back mostly the same sentences.
    mixed = sorted(choices, key=lambda c: hashlib.sha256(one_line(c.source).encode()).digest())
    held = min(max(round(_HELD_BACK_SHARE * len(mixed)), _FEWEST_HELD_BACK), _MOST_HELD_BACK)
    pairs = [_pair(choice) for choice in mixed[held:]]
    weighted = [_pair(choice) for choice in mixed[held:] for _ in range(_weight(choice))]
    replayed = [
        pair if place % _SELF_PAIRED else Pair(pair.target, pair.target)
        for place, pair in enumerate(islice(agreeing(own, pairs), len(weighted)), 1)
    ]
    shares = [share for pair in pairs if (share := contracted_share(pair.target)) is not None]
    habits = habits_of(pairs)
    informal = Counter(w for p in pairs for w in set(map(digest_of, informal_words(p.target))))
    return TrainingData(
        tuple(as_learned([*weighted, *replayed], as_typed=as_typed)),
        tuple(map(_pair, mixed[:held])),
        len(pairs),
        # Only length: a style's other checks guard the meaning, whatever the user's edits did.
        tuple(kind for kind in habits.may_change if kind == "length"),
        (*habits.pet_phrases, *(each for each, n in informal.items() if n >= _PET_WORD)),
        contractions=sum(shares) >= max(2, _CONTRACTED * len(shares)),
    )


def _weight(choice: Choice) -> int:
    return _EDITED if choice.edited else _PICKED if choice.rank else _ACCEPTED


def _pair(choice: Choice) -> Pair:
    return Pair(one_line(choice.source), one_line(choice.chosen))
