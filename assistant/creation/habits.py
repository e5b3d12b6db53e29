"""What a style's pairs show that it changes, so that the checks do not veto the style itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.checks.facts import KINDS, check
from assistant.checks.informal import informal_words
from assistant.examples.pair import Pair
from assistant.training.pairs import prepare

_READ = 100  # pairs
_FACTS = {"number", "date", "name"}  # always checked
# The share of pairs that makes a habit. One pair is never one: it may be a slip, or the check's.
_HABIT, _LEAST = 0.15, 2
# Waiving these lets a rewrite say the reverse of its source, so they need more evidence.
_GRAVE, _GRAVE_HABIT = {"negation", "opposite"}, 0.4
_INFORMAL = 0.1


@dataclass(frozen=True)
class Habits:
    may_change: tuple[str, ...]
    informal: bool
    changes_facts: bool  # often enough that many of its rewrites will be refused


def habits_of(pairs: Sequence[Pair]) -> Habits:
    spread = pairs[:: max(len(pairs) // _READ, 1)]
    read = [prepared for pair in spread if (prepared := prepare(pair))]
    failed = [{notice.kind for notice in check(pair.source, pair.target)} for pair in read]
    counts = Counter(kind for kinds in failed for kind in kinds - _FACTS - {"protected"})

    def is_habit(count: int, share: float) -> bool:
        return count >= max(_LEAST, share * len(read))

    return Habits(
        tuple(k for k in KINDS if is_habit(counts[k], _GRAVE_HABIT if k in _GRAVE else _HABIT)),
        sum(bool(informal_words(pair.target)) for pair in read) >= _INFORMAL * len(read),
        is_habit(sum(bool(kinds & _FACTS) for kinds in failed), _GRAVE_HABIT),
    )
