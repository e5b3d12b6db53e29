"""What the verifier reads: the tokens of two texts, and a few facts about each token.

Training and the product both build their input here, so that they cannot differ.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tokenizers import Tokenizer

from assistant.models.adapter import Matrix
from assistant.text.words.line import Line

# The kinds of change that the verifier tells apart. The first stands for all others.
KINDS = ("content", "negation", "opposite", "person", "question", "hedge", "apology")
# Of the kinds that a style's card may allow, those whose limits the verifier has learned.
_LEARNED_FREEDOMS = ("person", "question", "hedge", "apology", "length")
_NOVELTIES = 3
FEATURES = 2 * (1 + _NOVELTIES) + len(_LEARNED_FREEDOMS)


@dataclass(frozen=True)
class VerifierInput:
    tokens: list[int]
    features: Matrix  # a row for each token
    # For each token, its text (0 for the source) and its word's index in that text's `Line`.
    places: list[tuple[int, int] | None]


def verifier_input(
    tokenizer: Tokenizer, source: Line, rewrite: Line | None, may_change: Collection[str] = ()
) -> VerifierInput:
    """Without a `rewrite`, the input for a check of the source's grammar."""
    encoding = tokenizer.encode(source.text, rewrite.text if rewrite else None)
    lines = [source, rewrite] if rewrite else [source]
    word_at = [_words_by_character(line) for line in lines]
    places = [
        None if side is None or end - 1 not in word_at[side] else (side, word_at[side][end - 1])
        for side, (_, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True)
    ]
    features = np.zeros((len(places), FEATURES), dtype=np.float32)
    if rewrite:
        novelties = _novelties(source, rewrite), _novelties(rewrite, source)
        for row, place in zip(features, places, strict=True):
            if place:
                side, word = place
                first = side * (1 + _NOVELTIES)
                row[first : first + 1 + _NOVELTIES] = (1, *novelties[side][word])
        features[:, -len(_LEARNED_FREEDOMS) :] = [kind in may_change for kind in _LEARNED_FREEDOMS]
    return VerifierInput(encoding.ids, features, places)


def _words_by_character(line: Line) -> dict[int, int]:
    """A contraction counts as its second half, which holds any "not"."""
    return {
        at: index for index, token in enumerate(line.tokens) for at in range(token.start, token.end)
    }


def _novelties(line: Line, other: Line) -> list[tuple[bool, bool, bool]]:
    """For each word: whether `other` lacks it, has it less often, or has it after another word."""
    spare = Counter(line.words) - Counter(other.words)
    neighbours = set(pairwise(["", *other.words]))
    return [
        (word not in other.vocabulary, word in spare, (before, word) not in neighbours)
        for before, word in pairwise(["", *line.words])
    ]
