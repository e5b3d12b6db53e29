"""Guesses how an answer goes on, from texts that it will resemble.

The model checks several guessed tokens in one pass, which costs far less than a pass for each. A
wrong guess costs time and changes nothing.
"""

import re
from collections.abc import Sequence

from assistant.text.words.line import Line
from assistant.text.words.proper_names import proper_names
from assistant.text.words.slang import explained, slang

Tokens = tuple[int, ...]

# How many tokens to guess, by how many have just matched the text. On a CPU a token is worth its
# share of a pass if it has one chance in four of being reached.
_FROM_SOURCE = (1, 2, 3, 3, 4)
_FROM_DRAFT = (1, 3, 6, 8, 10)
_LONGEST_MATCH = len(_FROM_SOURCE) - 1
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

    def after(self, written: Tokens) -> Tokens:
        """From the text with the longest match, at the place nearest to the end of `written`."""
        best = 0, 0, 0
        guess: Tokens = ()
        for order, (text, lengths) in enumerate(self._texts):
            for place in (at + 1 for at, token in enumerate(text) if written[-1:] == (token,)):
                match = _match(written, text, place)
                merit = match, -order, -abs(place - len(written))
                if merit > best:
                    best, guess = merit, text[place : place + lengths[match]]
        return guess or self._past_swap(written)

    def _past_swap(self, written: Tokens) -> Tokens:
        """Takes the last token to stand for one of the first text's."""
        text, lengths = self._texts[0]
        if not written:
            return text[: lengths[0]]
        places = range(min(len(written), 2), len(text))
        matches = {p: _match(written[:-1], text, p - 1) for p in places}
        place = max(places, key=lambda p: (matches[p], -abs(p - len(written))), default=0)
        return text[place : place + lengths[0]] if place and matches[place] else ()


def tidied(source: str) -> str:
    """Roughly what any careful style makes of `source`. It is never shown."""
    line = Line(source)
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
