"""Guesses how an answer goes on, from texts that it will resemble.

The model checks several guessed tokens in one pass, which costs far less than a pass for each. A
wrong guess costs time and changes nothing.
"""

import re
from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from assistant.text.words.line import line_of
from assistant.text.words.proper_names import proper_names
from assistant.text.words.slang import explained, slang

Tokens = tuple[int, ...]

# The chance that the next token follows the text, by how many have just matched it.
_FROM_SOURCE = (0.3, 0.64, 0.79, 0.81, 0.85)
_FROM_DRAFT = (0.35, 0.75, 0.88, 0.92, 0.94)
_LONGEST_MATCH = len(_FROM_SOURCE) - 1
_PASS_COST = 2  # what a pass costs on a CPU beside its tokens, in tokens
_IN_FULL = {
    r"\bcan['’]t": "cannot",
    r"\bwon['’]t": "will not",
    r"\blet['’]s": "let us",
    r"n['’]t": " not",
    r"['’]re": " are",
    r"['’]ve": " have",
    r"['’]ll": " will",
    r"['’]d": " would",
    r"['’]m": " am",
    r"(?:(?<=\bit)|(?<=hat)|(?<=here)|(?<=he))['’]s": " is",
    r"\bi": "I",
}


class Guesses:
    def __init__(self, sources: Sequence[Sequence[int]]) -> None:
        """`sources` are forms of the source as answers, the likeliest first."""
        self._texts = [(tuple(source), _FROM_SOURCE) for source in sources]

    def learn(self, draft: Tokens) -> None:
        self._texts.insert(0, (draft, _FROM_DRAFT))

    def after(self, written: Tokens, sharing: int = 1) -> Tokens:
        """From the text with the longest match, at the place nearest to the end of `written`.

        The more answers are `sharing` a pass, the less a guess saves, and the surer it must be.
        """
        best = 0, 0, 0
        guess, odds = self._texts[0]
        for order, (text, chances) in enumerate(self._texts):
            for place in (at + 1 for at, token in enumerate(text) if written[-1:] == (token,)):
                merit = _match(written, text, place), -order, -abs(place - len(written))
                if merit > best:
                    best, guess, odds = merit, text[place:], chances
        match = best[0] if written else 1
        if not match:
            guess = self._past_swap(written)
        each = (odds[min(match + at, _LONGEST_MATCH)] for at in range(len(guess)))
        least = sharing / (sharing + _PASS_COST)
        return guess[: sum(chance > least for chance in accumulate(each, mul))]

    def _past_swap(self, written: Tokens) -> Tokens:
        """Takes the last token to stand for one of the first text's."""
        text = self._texts[0][0]
        places = range(min(len(written), 2), len(text))
        matches = {p: _match(written[:-1], text, p - 1) for p in places}
        place = max(places, key=lambda p: (matches[p], -abs(p - len(written))), default=0)
        return text[place:] if place and matches[place] else ()


def tidied(source: str) -> str:
    """Roughly what any careful style makes of `source`. It is never shown."""
    line = line_of(source)
    text = explained(line, (term for term in slang(line) if not term.ambiguous), line)
    for name in proper_names(line):
        if name.text.islower():
            text = text.replace(name.text, name.text.title())
    for short, full in _IN_FULL.items():
        text = re.sub(rf"{short}\b", full, text, flags=re.I)
    return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()


def _match(written: Tokens, text: Tokens, place: int) -> int:
    """How many of the last tokens stand before `place` too. A common start counts in full."""
    for length in range(_LONGEST_MATCH):
        if length in (len(written), place):
            return _LONGEST_MATCH if len(written) == place else length
        if written[-1 - length] != text[place - 1 - length]:
            return length
    return _LONGEST_MATCH
