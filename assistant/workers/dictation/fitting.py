"""Fits a phrase between the text before the caret and the text after it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.speech.joining import joined

_UNFINISHED = re.compile(r"[\w,][^\S\n]*\Z")
_GOES_ON = re.compile(r"[^\S\n]*(\w.*)")
_PUNCTUATION = tuple(".,;:?!…")
_NEEDS_NO_SPACE = re.compile(r"\Z|[\s.,;:?!…)\]}”’]|[\"'*_]+(?!\w)")
_STOP = re.compile(r"(?<![.\s])[.?!]\Z")


@dataclass(frozen=True)
class Fit:
    words: str  # with any space that must come before them
    space: str  # to follow them
    stop: str  # the phrase's last mark, if it was left out


def fitted(before: str, phrase: str, after: str, terms: Iterable[str] = (), owed: str = "") -> Fit:
    """`owed` is the stop that was left out of the phrase which `before` ends with."""
    words, stop = owed + joined(before + owed, phrase, terms), ""
    if mark := _STOP.search(words):
        is_inside = _UNFINISHED.search(before) and _goes_on(after)
        if (is_inside and mark[0] == ".") or after.startswith(_PUNCTUATION):
            words, stop = words[:-1], mark[0]
    is_apart = not words or words[-1].isspace() or _NEEDS_NO_SPACE.match(after)
    return Fit(words, "" if is_apart else " ", stop)


def _goes_on(after: str) -> bool:
    """Whether words follow on the line, with no capital that only a new sentence would explain."""
    rest = _GOES_ON.match(after)
    return rest is not None and joined("and ", rest[1]) == rest[1].rstrip(" ")
