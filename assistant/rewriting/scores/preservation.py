"""FormalStyler's preservation score, in [0, 1]: the inner product of two sentence vectors."""

from collections.abc import Callable
from functools import lru_cache
from statistics import fmean

import numpy as np

from assistant.models.adapter import Matrix
from assistant.rewriting.scores.parts import in_parts
from assistant.text.words.lexicon import expand

_REMEMBERED = 64  # encodings; enough that none is repeated for one sentence


class InnerProduct:
    def __init__(self, encoder: Callable[[str], Matrix]) -> None:
        self._encoder = lru_cache(_REMEMBERED)(encoder)

    def __call__(self, source: str, text: str) -> float:
        return fmean(
            1.0 if before == after else self._cosine(before, after)
            for before, after in in_parts(expand(source), expand(text))
        )

    def _cosine(self, source: str, text: str) -> float:
        first, second = self._encoder(source), self._encoder(text)
        cosine = first @ second / (np.linalg.norm(first) * np.linalg.norm(second))
        return float(np.clip(cosine, 0, 1))
