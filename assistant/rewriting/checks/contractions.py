"""Contractions, and the places where one could stand."""

import re

_SUBJECT = "it|that|there|here|he|she|what|who"
_CONTRACTED = re.compile(
    rf"\b(?:(?!ain)\w+(?:n['’]t|['’](?:re|ve|ll|d|m))|(?:{_SUBJECT}|where|how|let)['’]s)\b", re.I
)
_IN_FULL = re.compile(
    r"\b(?:cannot|(?:do|does|did|is|are|was|were|has|have|had|will|would|could|should) not"
    rf"|(?:I am|(?:we|you|they) are|(?:{_SUBJECT}) is|(?:I|we|you|they|he|she|it) will)(?= \w))\b",
    re.I,
)


def is_contraction(word: str) -> bool:
    return bool(_CONTRACTED.fullmatch(word))


def contracted_share(text: str) -> float | None:
    """Of the places that could be contracted. None if there is no such place."""
    short, full = len(_CONTRACTED.findall(text)), len(_IN_FULL.findall(text))
    return short / (short + full) if short + full else None
