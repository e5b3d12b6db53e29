"""The difference between two texts, word by word, as plain data."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

# Accents, variation selectors and skin tones belong to the character before them.
_MARK = r"[\u0300-\u036f\u20e3\ufe0f\U0001f3fb-\U0001f3ff]"
_WORD = rf"\w(?:\w|{_MARK}|['’]\w|(?<=\d)[.,:]\d)*"
_SYMBOL = rf"[\U0001f1e6-\U0001f1ff]{{2}}|\S(?:{_MARK}|\u200d\S)*"
_TOKEN = re.compile(rf"({_WORD}|{_SYMBOL})")

# Matching on the commonest words takes quadratic time, which only a short text can afford.
_LONG_TEXT_WORDS = 1000


@dataclass(frozen=True)
class Change:
    """A stretch of both texts. `before` equals `after` where nothing changed."""

    before: str
    after: str

    @property
    def changed(self) -> bool:
        return self.before != self.after


def word_diff(before: str, after: str) -> list[Change]:
    """Stretches whose `before` parts join to `before`, and whose `after` parts join to `after`.

    Changed and unchanged stretches alternate. Changed words with only spaces between them make
    one change.
    """
    pieces = [piece for piece in _pieces(before, after) if piece.before or piece.after]
    runs = groupby(enumerate(pieces), key=lambda item: _in_change(pieces, item[0]))
    changes = []
    for _, run in runs:
        members = [piece for _, piece in run]
        changes.append(
            Change("".join(p.before for p in members), "".join(p.after for p in members))
        )
    return changes


def _in_change(pieces: list[Change], index: int) -> bool:
    if pieces[index].changed:
        return True
    between_changes = 0 < index < len(pieces) - 1 and (
        pieces[index - 1].changed and pieces[index + 1].changed
    )
    return between_changes and pieces[index].before.isspace()


def _pieces(before: str, after: str) -> Iterator[Change]:
    # Even items are the gaps, and odd items the words. Only words are matched, because spaces
    # match everywhere.
    old, new = _TOKEN.split(before), _TOKEN.split(after)
    old_at = new_at = 0
    for old_word, new_word, size in _matches(old[1::2], new[1::2]):
        old_start, new_start = 2 * old_word + 1, 2 * new_word + 1
        yield from _unmatched(old[old_at:old_start], new[new_at:new_start])
        old_at, new_at = old_start + 2 * size - 1, new_start + 2 * size - 1
        yield from map(Change, old[old_start:old_at], new[new_start:new_at])


def _matches(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int]]:
    """Runs of shared words, as difflib gives them. Slight words are matched last, in the gaps."""
    if len(new) >= _LONG_TEXT_WORDS:
        yield from SequenceMatcher(None, old, new).get_matching_blocks()
        return
    old_at = new_at = 0
    for match in SequenceMatcher(_is_slight, old, new, False).get_matching_blocks():
        gap = SequenceMatcher(None, old[old_at : match.a], new[new_at : match.b], False)
        for a, b, size in gap.get_matching_blocks()[:-1]:
            yield old_at + a, new_at + b, size
        yield match
        old_at, new_at = match.a + match.size, match.b + match.size


def _is_slight(word: str) -> bool:
    """Matching a stray "it" or "the" first can show a name that was kept as struck out."""
    return word.isalpha() and word.islower() and len(word) <= 3


def _unmatched(old: list[str], new: list[str]) -> Iterator[Change]:
    """Words without a partner, with any gap that both sides share left out of the change."""
    lead = trail = ""
    if old[0] == new[0]:
        lead, old, new = old[0], old[1:], new[1:]
    if old and new and old[-1] == new[-1]:
        trail, old, new = old[-1], old[:-1], new[:-1]
    yield from (Change(lead, lead), Change("".join(old), "".join(new)), Change(trail, trail))


def words_of(text: str) -> list[str]:
    """In lower case."""
    return re.findall(r"[\w'’]+", text.lower())


def words_removed(before: str, after: str) -> set[str]:
    return set(Counter(words_of(before)) - Counter(words_of(after)))
