"""What a style's pairs show that it changes, so that the checks do not veto the style itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.rewriting.checks.facts import check
from assistant.rewriting.pet_phrases import added_phrases, without_pet_phrases
from assistant.rewriting.scores.verifier_input import KINDS
from assistant.text.examples.pair import Pair
from assistant.text.words.informal import informal_words
from assistant.text.words.line import Line
from assistant.training.pairs import as_learned

if TYPE_CHECKING:
    from assistant.rewriting.scores.verifier import Verifier

_READ = 100  # pairs
FACTS = {"number", "date", "name"}  # always checked
# The share of pairs that makes a habit. One pair is never one: it may be a slip, or the check's.
_HABIT, _LEAST = 0.15, 2
# Waiving these lets a rewrite say the reverse of its source, so they need more evidence.
_GRAVE, _GRAVE_HABIT = {"negation", "opposite"}, 0.4
_INFORMAL = 0.1
_CHANGED_BELOW = 0.5  # the verifier's probability of a kept meaning


@dataclass(frozen=True)
class Habits:
    may_change: tuple[str, ...]
    informal: bool
    pet_phrases: tuple[str, ...]
    changes_facts: bool  # often enough that many of its rewrites will be refused


def habits_of(pairs: Sequence[Pair], verifier: "Verifier | None" = None) -> Habits:
    """Without a `verifier`, length is the only change that is found to be a habit."""
    read = as_learned(pairs[:: max(len(pairs) // _READ, 1)])

    def is_habit(count: int, share: float) -> bool:
        return count >= max(_LEAST, share * len(read))

    added = Counter(each for pair in read for each in added_phrases(pair.source, pair.target))
    phrases = tuple(sorted(each for each, count in added.items() if is_habit(count, _HABIT)))
    claims = [(p.source, without_pet_phrases(p.source, p.target, phrases)) for p in read]
    failed = [{notice.kind for notice in check(*pair)} for pair in claims]
    counts = Counter(kind for kinds in failed for kind in kinds)
    if verifier:
        verdicts = (verifier.meaning(Line(old), Line(new)) for old, new in claims)
        counts.update(each.kind for each in verdicts if each.soundness < _CHANGED_BELOW)
    optional = (*KINDS[1:], "length")
    return Habits(
        tuple(k for k in optional if is_habit(counts[k], _GRAVE_HABIT if k in _GRAVE else _HABIT)),
        sum(bool(informal_words(pair.target)) for pair in read) >= _INFORMAL * len(read),
        phrases,
        is_habit(sum(bool(kinds & FACTS) for kinds in failed), _GRAVE_HABIT),
    )
