"""A text, and each way in which it may be put in a style."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.text.examples.pair import Pair


@dataclass(frozen=True)
class Case:
    source: str
    references: tuple[str, ...]  # at least one


def cases_of(pairs: Iterable[Pair]) -> list[Case]:
    """Pairs that share their source are one case."""
    references: dict[str, dict[str, None]] = {}
    for pair in pairs:
        references.setdefault(pair.source, {})[pair.target] = None
    return [Case(source, tuple(targets)) for source, targets in references.items()]
