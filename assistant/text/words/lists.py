"""Reads the word lists in resources/words, whose README gives their notation."""

import gzip
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any

from assistant.paths import RESOURCES
from assistant.text.words.line import Line

_FOLDER = RESOURCES / "words"
_PRONOUNS = {
    "ONES": "my|your|his|her|its|our|their",
    "SOMEONE": "me|you|him|her|it|us|them",
    "BE": "am|is|are|was|were|be|been|being|'s",
    "GET": "get|gets|got|gotten|getting",
}


class Phrases:
    """Finds any of many phrases in a line, at one look-up a word."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._phrases = {
            phrase for entry in entries for phrase in product(*map(_forms, entry.split()))
        }
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(self._phrases, key=len)}

    def __contains__(self, word: str) -> bool:
        return (word,) in self._phrases

    def stop(self, line: Line, first: int) -> int | None:
        """Where the longest phrase that starts at `first` ends."""
        longest = self._longest.get(line.word(first), 0)
        for stop in range(min(first + longest, len(line.words)), first, -1):
            if tuple(line.words[first:stop]) in self._phrases:
                return stop
        return None

    def find(self, line: Line) -> Iterator[range]:
        for first, word in enumerate(line.words):
            if word in self._longest and (stop := self.stop(line, first)):
                yield range(first, stop)

    def covered(self, line: Line) -> set[int]:
        return {index for span in self.find(line) for index in span}

    def occur(self, line: Line) -> bool:
        return any(self.find(line))


@cache
def phrases(file: str, name: str) -> Phrases:
    return Phrases(_file(file)[name].split(","))


@cache
def readings(file: str, name: str) -> dict[str, dict[tuple[str, ...], str]]:
    """A table that gives the spellings of each meaning, turned round and keyed by first word."""
    found: dict[str, dict[tuple[str, ...], str]] = {}
    for meaning, spellings in _file(file)[name].items():
        for entry in spellings.split(","):
            for phrase in product(*map(_forms, entry.split())):
                found.setdefault(phrase[0], {})[phrase] = meaning
    return found


def read(file: str, name: str, line: Line, first: int) -> tuple[str, int] | None:
    """The meaning of the longest spelling that starts at `first`, and where it ends."""
    spellings = readings(file, name).get(line.word(first))
    if not spellings:
        return None
    here = [p for p in spellings if tuple(line.words[first : first + len(p)]) == p]
    longest = max(here, key=len, default=None)
    return (spellings[longest], first + len(longest)) if longest else None


def table(file: str, name: str) -> dict[str, str]:
    return dict(_file(file)[name])


@cache
def dictionary() -> frozenset[str]:
    """English words in their own case: "table", "Nora", and both "mark" and "Mark"."""
    return _packed("english")


@cache
def rare_names() -> frozenset[str]:
    """People and places beyond the dictionary, in lower case. None is also a word."""
    return _packed("rare_names")


@cache
def rare_words() -> frozenset[str]:
    """Technical and old words beyond the dictionary, in lower case."""
    return _packed("rare_words")


def _packed(name: str) -> frozenset[str]:
    return frozenset(gzip.decompress((_FOLDER / f"{name}.txt.gz").read_bytes()).decode().split())


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def _forms(pattern: str) -> list[str]:
    forms = []
    for word in _PRONOUNS.get(pattern, pattern).split("|"):
        forms += inflections(word[:-1]) if word.endswith("+") and word != "+" else [word]
    return forms


def inflections(word: str) -> list[str]:
    """Regular endings. Some of the forms are no words, which does no harm."""
    stem = word.removesuffix("e")
    forms = [word, word + "s", stem + "ed", stem + "ing"]
    if word.endswith(("s", "sh", "ch", "x", "z")):
        return [*forms, word + "es"]
    if word.endswith("y"):
        return [*forms, word[:-1] + "ies", word[:-1] + "ied"]
    return [*forms, word + word[-1] + "ed", word + word[-1] + "ing"]
