"""Tells an edit of an accepted sentence from other sentences that were typed beside it."""

import re
from difflib import SequenceMatcher

_LEAST_LIKENESS = 0.4  # of the letters; below it, the sentence has given way to another
_MOST_CHARACTERS = 2000  # bounds the time that the comparison takes
_STOP = r"[.!?…。！？]+[\"”’')\]]*"
_ENDED = re.compile(rf"{_STOP}\Z")
_BREAK = re.compile(rf"{_STOP}\s+|\n\s*")
_ABBREVIATED = re.compile(
    r"(?:\b(?i:mrs?|ms|dr|prof|st|vs|approx|e\.g|i\.e|[eiap])|\s[A-Z])\.\s*\Z"
)
_WORD = re.compile(r"\w+")


def continues(sentence: str, typed: str) -> bool:
    """Whether what is typed at the end of `sentence` is a part of it."""
    if not _ENDED.search(sentence) or _ABBREVIATED.search(sentence):
        return not typed.startswith("\n")
    return not (typed[:1].isspace() or typed[:1].isupper())


def wording_after(accepted: str, text: str) -> str:
    """What the user has made of `accepted`, in whose place `text` now stands."""
    sentences = _sentences(text.strip())
    if not sentences or len(text) > _MOST_CHARACTERS or text.strip() == accepted.strip():
        return accepted
    words = set(_WORD.findall(accepted.casefold()))

    def is_part(sentence: str) -> bool:
        own = _WORD.findall(sentence.casefold())
        return sum(word in words for word in own) * 2 > len(own)

    if accepted in map(str.strip, sentences):
        return accepted
    nearest = max(range(len(sentences)), key=lambda i: _likeness(accepted, sentences[i]))
    first, last = nearest, nearest + 1
    while first > 0 and is_part(sentences[first - 1]):
        first -= 1
    while last < len(sentences) and is_part(sentences[last]):
        last += 1
    wording = "".join(sentences[first:last]).strip()
    is_related = is_part(wording) or _likeness(accepted, wording) >= _LEAST_LIKENESS
    return wording if is_related or wording.startswith(accepted.rstrip(".!?")) else accepted


def _sentences(text: str) -> list[str]:
    """Each with the space after it."""
    sentences, start = [], 0
    for found in _BREAK.finditer(text):
        if "\n" in found[0] or not _ABBREVIATED.search(text, start, found.end()):
            sentences.append(text[start : found.end()])
            start = found.end()
    return [*sentences, text[start:]] if text[start:] else sentences


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False).ratio()
