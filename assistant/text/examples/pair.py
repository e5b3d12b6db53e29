"""A text, and the same text in a style."""

from dataclasses import dataclass

MAX_CHARACTERS = 600  # of one text; attention's memory grows with the square of a batch's length


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
