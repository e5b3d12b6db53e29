"""Gets the glossary's terms spelled right where they are said, and nowhere else."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from assistant.speech.guards import letters, with_terms
from assistant.text.words.lists import dictionary

if TYPE_CHECKING:
    from assistant.speech.transcriber import Encoded, Transcriber

_PROMPT = 120  # tokens; Whisper takes 223, but each costs time and the early ones count for little
_LONGEST_TERM = 4  # words that one term may be heard as
_WORD = re.compile(r"[^\W_]+")
_WITHIN_TERM = re.compile(r"[\w -]+")


class Vocabulary:
    def __init__(self, transcriber: "Transcriber", terms: Iterable[str]) -> None:
        self._transcriber = transcriber
        self._terms = {letters(term): term for term in terms if letters(term)}
        self._costs = {term: transcriber.count_tokens(term) + 1 for term in self._terms.values()}

    def read(self, phrase: "Encoded", lead: Sequence[str], primer: str = "") -> list[str]:
        """Whisper may recite its prompt, so a term counts only if a plain reading bears it out.

        `primer` starts the prompt of every reading.
        """
        read = partial(self._transcriber.read, phrase, lead)
        terms = list(self._terms.values())
        if not terms:
            return read(primer)
        if sum(self._costs.values()) <= _PROMPT:
            prompted = read(_prompt(primer, terms))
            heard = letters("".join(prompted))
            if heard and not any(letters(part) in heard for t in terms for part in t.split()):
                return prompted
            plain = read(primer)
        else:
            plain = read(primer)
            terms = self._nearest(plain)
            prompted = read(_prompt(primer, terms)) if plain else []
        return with_terms(plain, prompted, terms)

    def respelled(self, text: str) -> str:
        """With the glossary's capitals and spacing: "Ink Shift" becomes "Inkshift"."""
        words = list(_WORD.finditer(text)) if self._terms else []
        pieces: list[str] = []
        reached = 0
        for index, first in enumerate(words):
            for last in reversed(words[index : index + _LONGEST_TERM]):
                heard = text[first.start() : last.end()]
                term = self._terms.get(letters(heard))
                if term and first.start() >= reached and _is_meant(term, heard):
                    pieces += (text[reached : first.start()], term)
                    reached = last.end()
        return "".join(pieces) + text[reached:]

    def _nearest(self, words: Sequence[str]) -> list[str]:
        """As many terms as fit in the prompt, of those most like something in `words`."""
        heard = _pairs(letters("".join(words)))

        def likeness(key: str) -> float:
            pairs = _pairs(key)
            return len(pairs & heard) / (len(pairs) + 1)

        ranked = [self._terms[key] for key in sorted(self._terms, key=likeness, reverse=True)]
        costs = accumulate(self._costs[term] for term in ranked)
        fitting = [term for term, cost in zip(ranked, costs, strict=True) if cost <= _PROMPT]
        return fitting[::-1]  # The end of a prompt counts for most.


def _prompt(primer: str, terms: Sequence[str]) -> str:
    return f"{primer} {', '.join(terms)}.".lstrip()


def _pairs(text: str) -> set[str]:
    return {text[index : index + 2] for index in range(len(text) - 1)}


def _is_meant(term: str, heard: str) -> bool:
    """The terms "Slack", "GoTo" and "C++" leave "slack", "go to" and "C" alone."""
    if not (term[0].isalnum() and term[-1].isalnum() and _WITHIN_TERM.fullmatch(heard)):
        return False
    words = _WORD.findall(heard)
    is_ordinary = all(word.lower() in dictionary() for word in words)
    return not is_ordinary or (len(words) > 1 and all(word.istitle() for word in words))
