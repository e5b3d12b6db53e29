"""Finds the user's words and phrases in a text, as whole words and in any case."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from assistant.text.glossary import folded
from assistant.text.words.lists import dictionary

_LETTER = r"[\w\u0300-\u036f]"  # with the accents that are typed apart
# "don't" and "C++" are one word each, and a possessive is not part of its word.
_TOKEN = re.compile(rf"{_LETTER}+(?:['’](?![sS]\b){_LETTER}+)*(?:(?:\+\+|#)(?!\w))?|\S")


@dataclass(frozen=True)
class Occurrence:
    start: int
    end: int
    entry: str


class Terms:
    """Compares tokens, so an entry is never read as a pattern, and many cost no more than few."""

    def __init__(self, entries: Iterable[str]) -> None:
        """Of entries that are the same words, the first counts."""
        self._by_first: dict[str, list[tuple[int, str, str]]] = {}
        for entry in entries:
            tokens = _TOKEN.findall(entry)
            rivals = self._by_first.setdefault(folded(tokens[0]), [])
            rivals.append((len(tokens), folded(entry), entry))
            rivals.sort(key=lambda rival: -rival[0])

    def find(self, text: str) -> Iterator[Occurrence]:
        """In order and not overlapping, and the longest where several start together."""
        tokens = list(_TOKEN.finditer(text)) if self._by_first else []
        reached = 0
        for index, token in enumerate(tokens):
            start = token.start()
            rivals = self._by_first.get(folded(token[0]), []) if start >= reached else []
            for length, words, entry in rivals:
                end = tokens[min(index + length, len(tokens)) - 1].end()
                if folded(text[start:end]) == words and _is_meant(entry, text, start, end):
                    yield Occurrence(start, end, entry)
                    reached = end
                    break


def _is_meant(entry: str, text: str, start: int, end: int) -> bool:
    if text[start - 1 : start].isalnum() or text[end : end + 1].isalnum():
        return False
    # "IT" and "US" are not "it" and "us".
    return not (entry.isupper() and not text[start:end].isupper() and folded(entry) in dictionary())
