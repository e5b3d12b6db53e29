"""Tells which words of a rewrite may stand for which words of its source."""

import re

from assistant.text.words.lexicon import expand

# Shorter words recur by chance, and say nothing of where a word has moved.
_TELLING = re.compile(r"\w{4,}|[A-Z0-9]\w+|\d")
# A formal rewrite adds these around the word that carries the stress.
_SLIGHT = re.compile(
    "an?|the|this|that|these|those|there|it|its|i|we|you|he|she|they|me|us|them|my|our|your|am|is"
    "|are|was|were|be|been|ha(?:ve|s|d)|do|does|did|to|of|in|on|at|by|for|with|from|as|and|or|please",
    re.IGNORECASE,
)
_FIGURES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {str(figure): word for figure, word in enumerate(_FIGURES)}
_SHORTEST, _STEM, _ENDING = 3, 4, 3  # letters


def is_telling(word: str) -> bool:
    return bool(_TELLING.match(word))


def is_slight(word: str) -> bool:
    return bool(_SLIGHT.fullmatch(word))


def spelled_out(word: str) -> list[str]:
    """In lower case: "asap" gives four words, "2" gives "two", and most give themselves."""
    return _SPELLED.get(word, expand(word.lower())).lower().split()


def is_akin(old: str, new: str) -> bool:
    """Whether two lower-case words share a stem, or the first is short for the second."""
    stem = old[: max(_STEM, len(old) - _ENDING)]
    return len(stem) >= _SHORTEST and new.startswith(stem) and not is_slight(new)
