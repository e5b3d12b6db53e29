"""Tells which paragraphs, or sentences, of an edited text stand for which of the original."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Pair = tuple[int, int]

# Stands between paragraphs where several are compared as one text.
MARK = "\u2029"

_SENTENCE = re.compile(rf".+?(?:(?<=[.!?…。])[\"'”’)\]]*\s+|[\n\t{MARK}]\s*|\Z)", re.DOTALL)
_SENTENCE_SHARE = 0.2  # The halves of a split sentence are reworded too.
_STEM = re.compile(r"(\w{1,5})\w*")
# Any pair scores something, since a rewrite may share no word with its source. A firm pair
# outscores the likeness of any other, which is at most 1.
_PAIRED, _FIRMLY_PAIRED, _SAME_LENGTH = 0.3, 1.2, 0.15
_LANDMARK_LIKENESS = 0.4
_BAND = 16  # places on either side of the expected one, where no landmark is near
_SLACK = 2  # places by which a landmark may be wrong


@dataclass
class Group:
    """Old units and the new ones that they became. One of the ranges may be empty."""

    old: range
    new: range

    def is_same(self, old: Sequence[str], new: Sequence[str]) -> bool:
        return old[self.old.start : self.old.stop] == new[self.new.start : self.new.stop]


def pairs(old: Sequence[str], new: Sequence[str], firm: Collection[int] = ()) -> list[Pair]:
    """Indices in order, found in linear time. Old units in `firm` are the last to go unpaired."""
    most = min(len(old), len(new))
    lead = next((i for i in range(most) if old[i] != new[i]), most)
    trail = next((i for i in range(most - lead) if old[-1 - i] != new[-1 - i]), most - lead)
    old_end, new_end = len(old) - trail, len(new) - trail
    bases = [_FIRMLY_PAIRED if i in firm else _PAIRED for i in range(lead, old_end)]
    return [
        *((i, i) for i in range(lead)),
        *((lead + i, lead + j) for i, j in _best(old[lead:old_end], new[lead:new_end], bases)),
        *((old_end + i, new_end + i) for i in range(trail)),
    ]


def groups(
    old: Sequence[str],
    new: Sequence[str],
    paired: Sequence[Pair],
    share: float,
    can_join: Callable[[int], bool] = lambda _: True,
) -> list[Group]:
    """All units in order. One without a partner joins the pair beside it, as half of a split or
    a merge, if `share` of its words are there. `can_join(i)` is for old units i and i + 1."""
    found = [Group(range(i, i + 1), range(j, j + 1)) for i, j in paired]
    edges = [Group(range(0), range(0)), *found, Group(*(range(len(s), len(s)) for s in (old, new)))]
    for above, below in pairwise(edges):
        olds, news = range(above.old.stop, below.old.start), range(above.new.stop, below.new.start)
        if news and not olds:
            spare = [_stems(old, g.old) - _stems(new, g.new) for g in (above, below)]
            up, down = _claims(new, news, spare, share)
            above.new = range(above.new.start, above.new.stop + up)
            below.new = range(below.new.start - down, below.new.stop)
        elif olds and not news:
            spare = [_stems(new, g.new) - _stems(old, g.old) for g in (above, below)]
            up, down = _claims(old, olds, spare, share)
            up = next((k for k in range(up) if not can_join(olds[k] - 1)), up)
            down = next((k for k in range(down) if not can_join(olds[-1 - k])), down)
            above.old = range(above.old.start, above.old.stop + up)
            below.old = range(below.old.start - down, below.old.stop)
    complete = []
    for above, below in pairwise(edges):
        gone, added = range(above.old.stop, below.old.start), range(above.new.stop, below.new.start)
        complete += [Group(gone, added[:0]), Group(range(gone.stop, gone.stop), added), below]
    return [group for group in complete if group.old or group.new]


def group_sentences(old: str, new: str) -> tuple[list[str], list[str], list[Group]]:
    """The sentences of both texts, each with the spaces after it, and their groups."""
    olds, news = _SENTENCE.findall(old), _SENTENCE.findall(new)
    return olds, news, groups(olds, news, pairs(olds, news), _SENTENCE_SHARE)


def locate(old: str, start: int, end: int, new: str) -> int | None:
    """Where the phrase `old[start:end]` is in `new`, unless it may have been deleted."""
    if old == new:
        return start
    phrase = old[start:end]
    before, after = _places(phrase, old), _places(phrase, new)
    if start not in before or not after:
        return None
    if len(after) == len(before):
        return after[before.index(start)]
    at = min(after, key=lambda at: abs(at / len(new) - start / len(old)))
    nearest = min(before, key=lambda other: abs(at / len(new) - other / len(old)))
    return at if len(after) > len(before) or nearest == start else None


def _places(phrase: str, text: str) -> list[int]:
    """Where `phrase` starts, other than within a word."""
    places = []
    at = text.find(phrase)
    while at >= 0:
        edges = (text[max(edge - 1, 0) : edge + 1] for edge in (at, at + len(phrase)))
        if not any(len(edge) == 2 and edge.isalnum() for edge in edges):
            places.append(at)
        at = text.find(phrase, at + len(phrase))
    return places


def stems(text: str) -> set[str]:
    """The first letters of each word, so that its inflections count as the same word."""
    return set(_STEM.findall(text.lower()))


def likeness(first: set[str], second: set[str]) -> float:
    """Dice's coefficient."""
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def _stems(units: Sequence[str], among: range) -> set[str]:
    return {stem for index in among for stem in stems(units[index])}


def _claims(units: Sequence[str], loose: range, spare: list[set[str]], share: float) -> Pair:
    """How many of the loose units go to the group above, and how many to the one below."""

    def shares(index: int) -> list[float]:
        own = stems(units[index])
        return [len(own & words) / max(len(own), 1) for words in spare]

    fits = [shares(index) for index in loose]
    up = next((k for k, (a, b) in enumerate(fits) if a < max(share, b)), len(fits))
    down = next((k for k, (_, b) in enumerate(fits[up:][::-1]) if b < share), len(fits) - up)
    return up, down


def _best(old: Sequence[str], new: Sequence[str], bases: Sequence[float]) -> list[Pair]:
    """Needleman and Wunsch's alignment, within a band."""
    if not old or not new:
        return []
    if len(old) == len(new) == 1:
        return [(0, 0)]
    # The unit itself counts as one of its words, so that an exact copy beats a near one.
    olds, news = ([{unit, *stems(unit)} for unit in side] for side in (old, new))
    rows: list[dict[int, float]] = []
    for i, columns in enumerate(_band(_landmarks(olds, news), len(old), len(new))):
        above, row = rows[-1] if rows else {0: 0.0}, dict[int, float]()
        for j in columns:
            score = max(above.get(j, 0.0), row.get(j - 1, 0.0))
            if i and j - 1 in above:
                short, long = sorted((len(old[i - 1]) + 1, len(new[j - 1]) + 1))
                fit = likeness(olds[i - 1], news[j - 1]) + _SAME_LENGTH * short / long
                score = max(score, above[j - 1] + bases[i - 1] + fit)
            row[j] = score
        rows.append(row)
    found = []
    i, j = len(old), len(new)
    while i and j and rows[i][j]:
        if rows[i][j] == rows[i - 1].get(j):
            i -= 1
        elif rows[i][j] == rows[i].get(j - 1):
            j -= 1
        else:
            i, j = i - 1, j - 1
            found.append((i, j))
    return found[::-1]


def _band(landmarks: list[Pair], height: int, width: int) -> Iterator[range]:
    """For each row of the table, the columns worth trying."""
    lows, highs = [width] * (height + 1), [0] * (height + 1)
    for (top, left), (bottom, right) in pairwise([(0, 0), *landmarks, (height, width)]):
        for i in range(max(top - _SLACK, 0), min(bottom + _SLACK, height) + 1):
            low, high = left - _SLACK, right + _SLACK
            if min(bottom - top, right - left) > 2 * _BAND:
                slope = (right - left) / (bottom - top)
                low = left + int((i - top - 1) * slope) - _BAND
                high = left + int((i - top + 1) * slope) + _BAND
            lows[i], highs[i] = min(lows[i], max(low, 0)), max(highs[i], min(high, width))
    return (range(low, high + 1) for low, high in zip(lows, highs, strict=True))


def _landmarks(olds: Sequence[set[str]], news: Sequence[set[str]]) -> list[Pair]:
    """The longest ordered chain of like units that share a word which no other unit has."""
    here, there = _sole_holders(olds), _sole_holders(news)
    shared = {(here[word], there[word]) for word in here.keys() & there.keys()}
    like = [(i, j) for i, j in shared if likeness(olds[i], news[j]) >= _LANDMARK_LIKENESS]
    tails: list[Pair] = []
    previous: dict[Pair, Pair | None] = {}
    for pair in sorted(like, key=lambda pair: (pair[0], -pair[1])):
        length = bisect_left(tails, pair[1], key=lambda tail: tail[1])
        previous[pair] = tails[length - 1] if length else None
        tails[length : length + 1] = [pair]
    chain = tails[-1:]
    while chain and (earlier := previous[chain[-1]]):
        chain.append(earlier)
    return chain[::-1]


def _sole_holders(units: Sequence[set[str]]) -> dict[str, int]:
    holders: dict[str, int] = {}
    for index, words in enumerate(units):
        for word in words:
            holders[word] = -1 if word in holders else index
    return {word: index for word, index in holders.items() if index >= 0}
