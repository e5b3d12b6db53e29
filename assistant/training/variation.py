"""Varies training pairs, so that an adapter also meets emphasis and unpunctuated text."""

import random
import re
from difflib import SequenceMatcher

from assistant.text.examples.pair import Pair


def varied(pair: Pair, chance: random.Random) -> Pair:
    draw = chance.random()
    if draw < 0.04:
        return _emphasise(pair, chance)
    if draw < 0.16:
        return Pair(re.sub(r"[,.](?= |$)", "", pair.source.lower()), pair.target)
    return pair


def _emphasise(pair: Pair, chance: random.Random) -> Pair:
    """Mark a few source words, and the target words that took their place, as emphasised."""
    sides = (pair.source, pair.target)
    words = [list(re.finditer(r"\[\w+\]|\w+(?:[-'’.,:/]\w+)*", side)) for side in sides]
    source, target = ([word[0].lower() for word in side] for side in words)
    aligned = [
        ((i1, i2), (j1, j2))
        for _, i1, i2, j1, j2 in SequenceMatcher(None, source, target).get_opcodes()
        if 0 < i2 - i1 <= 3 and 0 < j2 - j1 <= 3 and len("".join(source[i1:i2])) > 3
    ]
    if not aligned or "[" in pair.source:
        return pair
    marked = list(sides)
    picked = sorted(chance.sample(aligned, min(len(aligned), chance.choice((1, 1, 2)))))
    for number, ranges in reversed(list(enumerate(picked, 1))):
        for side, (first, last) in enumerate(ranges):
            start, end, text = words[side][first].start(), words[side][last - 1].end(), marked[side]
            marked[side] = f"{text[:start]}<{number}>{text[start:end]}</{number}>{text[end:]}"
    return Pair(*marked)
