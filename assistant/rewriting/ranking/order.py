"""The order in which candidates are offered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.results import Candidate
from assistant.rewriting.checks.facts import KINDS
from assistant.rewriting.scores.overall import overall

# Entailment often doubts a good rewrite of an idiom and never doubts a near-copy, so in ranking
# a middling score is raised. A smaller power would let a lost meaning win among short texts, whose
# formality is low whatever they say.
_PRESERVATION_POWER = 0.5
# Neither score notices broken English, which the generator finds unlikely.
_PER_NAT = 0.05
_PER_WARNING = 0.25
_PER_LIBERTY = 0.2


@dataclass(frozen=True)
class Entry:
    candidate: Candidate
    log_likelihood: float
    liberties: int = 0


def passes(candidate: Candidate) -> bool:
    """Whether it keeps the facts. A warning about its wording alone is no failure."""
    return not any(warning.kind in KINDS for warning in candidate.warnings)


def ranked(
    written: Iterable[Entry],
    *,
    literal: bool = True,
    taste: Callable[[Candidate], float] | None = None,
) -> list[Candidate]:
    """Best first. Any that fails comes after all that pass.

    The scores take sarcasm and words taken back at face value, so unless the source is `literal`,
    the order in which they were written decides in their place.
    """

    def merit(entry: Entry) -> tuple[bool, float]:
        candidate = entry.candidate
        if not literal:
            return passes(candidate), -sum(each.kind != "meaning" for each in candidate.warnings)
        scores = overall(candidate.style, candidate.preservation**_PRESERVATION_POWER)
        penalty = _PER_WARNING * len(candidate.warnings) + _PER_LIBERTY * entry.liberties
        likelihood = _PER_NAT * entry.log_likelihood
        return passes(candidate), scores + likelihood - penalty + (taste(candidate) if taste else 0)

    return [entry.candidate for entry in sorted(written, key=merit, reverse=True)]
