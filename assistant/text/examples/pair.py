"""A text, and the same text in a style."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
