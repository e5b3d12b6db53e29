"""The order in which candidates are offered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from assistant.results import Candidate
from assistant.rewriting.scores.verifier_input import KINDS as MEANING_KINDS

# The kinds of warning with which a candidate is never the output.
FAILURES = frozenset(["protected", "number", "date", "name", "length", *MEANING_KINDS])

# What each of these is worth, beside the overall score.
_PER_NAT = 0.05  # Neither score notices broken English, which the generator finds unlikely.
_PER_GRAMMAR = 0.2
_PER_PRESERVATION = 0.2
_PER_REWORDED_FIGURE = 0.2
_FIRST_DRAFT = 0.04  # It is the most often faithful, so another must score clearly higher.


@dataclass(frozen=True)
class Entry:
    candidate: Candidate
    log_likelihood: float
    reworded_figures: int = 0  # such as "12 thousand" for "12k"
    is_first_draft: bool = False
    grammar: float = 1.0  # the probability that it has no mistake, if that was asked


def passes(candidate: Candidate) -> bool:
    """Whether it may be the output. A doubt, or a warning about its wording, is no failure."""
    return FAILURES.isdisjoint(warning.kind for warning in candidate.warnings)


def is_trusted(candidate: Candidate) -> bool:
    """Whether it passes, with no doubt about its meaning."""
    return passes(candidate) and all(warning.kind != "meaning" for warning in candidate.warnings)


def ranked(
    entries: Iterable[Entry],
    count: int | None = None,
    *,
    by_scores: bool = True,
    taste: Callable[[Candidate], float] | None = None,
) -> list[Candidate]:
    """The best `count`, with milder and fewer warnings first.

    Among equals, the first place goes by the scores, the grammar, the model's likelihood and the
    user's taste, or by the order of writing if not `by_scores`. The others follow by their
    overall score.
    """

    def merit(entry: Entry) -> float:
        candidate = entry.candidate
        return (
            candidate.overall
            + _PER_PRESERVATION * candidate.preservation
            + _PER_NAT * entry.log_likelihood
            + _PER_GRAMMAR * entry.grammar
            - _PER_REWORDED_FIGURE * entry.reworded_figures
            + _FIRST_DRAFT * entry.is_first_draft
            + (taste(candidate) if taste else 0)
        )

    in_order = sorted(entries, key=merit, reverse=True) if by_scores else entries
    best = sorted((entry.candidate for entry in in_order), key=_severity)[:count]
    return best[:1] + sorted(best[1:], key=lambda each: (_severity(each), -each.overall))


def _severity(candidate: Candidate) -> tuple[bool, bool, int]:
    return not passes(candidate), not is_trusted(candidate), len(candidate.warnings)
