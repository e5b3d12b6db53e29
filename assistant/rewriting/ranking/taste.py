"""How the ranking leans toward the formality and the length that the user picks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.results import Candidate
from assistant.userdata.choices.choice import Choice

_PLAIN_GAP = 0.2  # in formality or in the log of length; a larger one teaches no more
_STEP = 0.06
_MOST = 0.6  # A warning, or a meaning half lost, still outweighs a usual gap.


@dataclass(frozen=True)
class Taste:
    formality: float = 0
    length: float = 0

    def __bool__(self) -> bool:
        return bool(self.formality or self.length)

    def __call__(self, candidate: Candidate) -> float:
        return self.formality * candidate.formality + self.length * _log_length(candidate.text)


def taste_of(choices: Iterable[Choice]) -> Taste:
    """A perceptron, oldest choice first: each pulls from what was ranked first toward what was
    taken. Taking the first pulls nowhere, so the drift stops once the ranking is right."""
    formality = length = 0.0
    for choice in choices:
        if choice.shown and not choice.rejected and not choice.in_bulk:
            first, picked = choice.shown[0], choice.shown[choice.rank]
            formality = _pulled(formality, picked.formality - first.formality)
            length = _pulled(length, _log_length(choice.chosen) - _log_length(first.text))
    return Taste(formality, length)


def _pulled(weight: float, gap: float) -> float:
    return min(max(weight + _STEP * min(max(gap / _PLAIN_GAP, -1), 1), -_MOST), _MOST)


def _log_length(text: str) -> float:
    return math.log1p(len(text.split()))
