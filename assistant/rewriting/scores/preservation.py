"""How well a rewrite keeps its source's meaning, in [0, 1]."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np

from assistant.models.adapter import Matrix
from assistant.rewriting.scores.encoder import Encoder
from assistant.rewriting.scores.parts import in_parts
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line
from assistant.text.words.slang import reading

_SETTLED = 0.9  # a score that a second reading could hardly raise
_REMEMBERED = 64  # encodings; enough that none is repeated for one sentence


class Preservation:
    """`method` is "entailment", the mean probability that each text entails the other, or
    "embedding", FormalStyler's inner product of sentence vectors."""

    def __init__(self, method: str, encoder: Path | Callable[..., Matrix]) -> None:
        encode = Encoder(encoder) if isinstance(encoder, Path) else encoder
        self._encoder = lru_cache(_REMEMBERED)(encode)
        self._compare = {"entailment": self._entailment, "embedding": self._inner_product}[method]
        self._rereads = method == "entailment"

    def __call__(self, source: str, text: str) -> float:
        """Entailment knows little slang, so it also reads the source with that explained."""
        source, text = expand(source), expand(text)
        score = self._of_parts(source, text)
        if (
            self._rereads
            and score < _SETTLED
            and (plain := reading(Line(source), Line(text))) != source
        ):
            return max(score, self._of_parts(plain, text))
        return score

    def _of_parts(self, source: str, text: str) -> float:
        return fmean(
            1.0 if before == after else self._compare(before, after)
            for before, after in in_parts(source, text)
        )

    def _entailment(self, source: str, text: str) -> float:
        return float(self._encoder(source, text) + self._encoder(text, source)) / 2

    def _inner_product(self, source: str, text: str) -> float:
        first, second = self._encoder(source), self._encoder(text)
        cosine = first @ second / (np.linalg.norm(first) * np.linalg.norm(second))
        return float(np.clip(cosine, 0, 1))
