"""Picks the style's own pairs to mix in against forgetting: those that fit the user's habits.

Dropping a harmless pair costs nothing, since there are many more than a run needs. So each test
errs toward dropping.
"""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean, pstdev

from assistant.paths import RESOURCES
from assistant.rewriting.checks.contractions import contracted_share
from assistant.saving import read_file
from assistant.styles.pool import Style
from assistant.text.examples.pair import Pair

_Test = Callable[[Pair], bool]  # true of a pair that contradicts the user

_SIGNIFICANT = 2.5  # standard errors
_FEWEST = 3  # pairs that show a habit
_RATE_GAP = 5  # how many times more, or less, often than the style the user writes a wording
_MISSED = 1.5  # times that the style would have written a wording, for its absence to count
_LONG = 12  # words
_LIFT, _ALWAYS = 0.6, 0.9


def own_pairs(style: Style) -> list[Pair]:
    """In a fixed random order. A style that was shared without its text has none."""
    files = [style.pairs_file]
    if style.shipped:
        files = sorted((RESOURCES / "corpus" / style.folder.name).glob("*.jsonl"))
    rows = [
        json.loads(line)
        for path in files
        if path.is_file() and path.name != "test.jsonl"
        for line in read_file(path).splitlines()
        if line.strip()
    ]
    return [Pair(row["source"], row["target"]) for row in random.Random(0).sample(rows, len(rows))]


def agreeing(pairs: Sequence[Pair], chosen: Sequence[Pair]) -> Iterator[Pair]:
    """Those of `pairs` that the user, going by `chosen`, might have written."""
    if not pairs:
        return
    sources = {pair.source.casefold() for pair in chosen}
    tests: list[_Test] = [
        lambda pair: pair.source.casefold() in sources,
        *(t for m in _MEASURES if (t := _beyond_their_range(m, pairs, chosen))),
        _has_avoided_wording(pairs, chosen),
        _lacks_pet_wording(pairs, chosen),
    ]
    yield from (pair for pair in pairs if not any(test(pair) for test in tests))


def _growth(pair: Pair) -> float:
    return math.log((1 + len(pair.target.split())) / (1 + len(pair.source.split())))


def _sentence_length(pair: Pair) -> float:
    return max(len(sentence.split()) for sentence in re.split(r"(?<=[.?!])\s", pair.target))


def _length_of_long(pair: Pair) -> float | None:
    """A habit of splitting shows only in long sources, and the short ones would hide it."""
    return _sentence_length(pair) if len(pair.source.split()) >= _LONG else None


def _contraction(pair: Pair) -> float | None:
    return contracted_share(pair.target)


_MEASURES = (_growth, _sentence_length, _length_of_long, _contraction)


def _beyond_their_range(
    measure: Callable[[Pair], float | None], pairs: Sequence[Pair], chosen: Sequence[Pair]
) -> _Test | None:
    """If the user differs from the style in `measure`, a test for pairs too like the style."""
    usual, theirs = (
        sorted(value for pair in side if (value := measure(pair)) is not None)
        for side in (pairs, chosen)
    )
    if not usual or len(theirs) < _FEWEST:
        return None
    gap = fmean(theirs) - fmean(usual)
    if abs(gap) <= _SIGNIFICANT * pstdev(usual) / math.sqrt(len(theirs)):
        return None
    quarter = len(theirs) // 4
    edge = theirs[quarter] if gap > 0 else theirs[-1 - quarter]
    return lambda pair: (value := measure(pair)) is not None and (value - edge) * gap < 0


def _has_avoided_wording(pairs: Sequence[Pair], chosen: Sequence[Pair]) -> _Test:
    usual, theirs = _added_counts(pairs), _added_counts(chosen)
    expected = {wording: count * len(chosen) / len(pairs) for wording, count in usual.items()}
    avoided = {w for w, count in expected.items() if count >= max(_MISSED, _RATE_GAP * theirs[w])}
    return lambda pair: bool(avoided & _added(pair))


def _lacks_pet_wording(pairs: Sequence[Pair], chosen: Sequence[Pair]) -> _Test:
    """A test for pairs that lack a favourite wording of the user's, where they would add it."""
    usual, cues = _added_counts(pairs), Counter(cue for pair in chosen for cue in _cues(pair))
    due: dict[str, set[str]] = {}
    for wording, count in _added_counts(chosen).items():
        if count >= max(_FEWEST, _RATE_GAP * usual[wording] * len(chosen) / len(pairs)):
            seen = Counter(cue for pair in chosen if wording in _added(pair) for cue in _cues(pair))
            # Common words come with a frequent habit by chance, so a cue must beat that.
            chance = count / len(chosen)
            share = min(chance + _LIFT * (1 - chance), _ALWAYS)
            due[wording] = {cue for cue, n in seen.items() if n >= max(_FEWEST, share * cues[cue])}

    def lacks(pair: Pair) -> bool:
        found, written = _cues(pair), _wordings(pair.target)
        return any(found & due[wording] for wording in due.keys() - written)

    return lacks


def _cues(pair: Pair) -> set[str]:
    """What may prompt a favourite wording: the pair's words, and whether it is a question."""
    return {"?" if "?" in pair.target else ".", *_wordings(pair.source), *_wordings(pair.target)}


def _added_counts(pairs: Sequence[Pair]) -> Counter[str]:
    return Counter(wording for pair in pairs for wording in _added(pair))


def _added(pair: Pair) -> set[str]:
    return _wordings(pair.target) - _wordings(pair.source)


def _wordings(text: str) -> set[str]:
    """Its words, each two in a row, and the first as an opening."""
    words = re.findall(r"[^\W\d_]+(?:'[a-z]+)?", text.casefold().replace("’", "'"))
    return {*words, *map(" ".join, pairwise(["^", *words]))}
