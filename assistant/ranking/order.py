"""The order in which candidates are offered."""

from collections.abc import Iterable

from assistant.checks.facts import KINDS
from assistant.results import Candidate


def passes(candidate: Candidate) -> bool:
    """Whether it keeps the facts. A warning about its wording alone is no failure."""
    return not any(warning.kind in KINDS for warning in candidate.warnings)


def ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    """All that pass come before any that fails; then fewer warnings, then the overall score."""
    return sorted(candidates, key=lambda c: (not passes(c), len(c.warnings), -c.overall))
