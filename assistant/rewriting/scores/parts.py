"""Cuts long texts into parts that the encoders read whole."""

import math
from difflib import SequenceMatcher
from itertools import count, pairwise

_MAX_CHARACTERS = 600  # about 150 tokens
_FEWEST_WORDS, _MOST_WORDS = 8, 60  # in a part that the verifier reads


def in_parts(*texts: str) -> list[tuple[str, ...]]:
    """Each text cut between words into the same number of even parts, with single spaces."""
    words = [text.split() for text in texts]
    parts = math.ceil(max(len(" ".join(side)) for side in words) / _MAX_CHARACTERS) or 1
    return [
        tuple(
            " ".join(side[len(side) * part // parts : len(side) * (part + 1) // parts])
            for side in words
        )
        for part in range(parts)
    ]


def aligned_parts(source: str, rewrite: str) -> list[tuple[str, str]]:
    """Both texts, cut where they say the same: at the end of a sentence, if they share one."""
    if max(len(source), len(rewrite)) <= _MAX_CHARACTERS // 2:
        return [(source, rewrite)]
    old, new = source.split(), rewrite.split()
    before, after = ([word.lower().strip('.,;:!?"”') for word in side] for side in (old, new))
    cuts = [(0, 0)]
    for first, start, size in SequenceMatcher(None, before, after).get_matching_blocks():
        # A sentence may end after a word that both texts have, or before one.
        for at, to in zip(range(first, first + size + 1), count(start)):
            length = at - cuts[-1][0]
            is_end = length >= _FEWEST_WORDS and to and _ends(old[at - 1]) and _ends(new[to - 1])
            if size and (is_end or length >= _MOST_WORDS) and at < len(old) and to < len(new):
                cuts.append((at, to))
    return [
        (one, other)
        for (first, start), (stop, end) in pairwise([*cuts, (len(old), len(new))])
        for one, other in in_parts(" ".join(old[first:stop]), " ".join(new[start:end]))
    ]


def _ends(word: str) -> bool:
    return word.rstrip('"”)').endswith((".", "?", "!"))
