"""The verifier: whether a rewrite says what its source said, and whether a text is grammatical.

One pass of a tuned entailment model gives the probability, the kind of change and its words.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from assistant.rewriting.scores.encoder import Encoder
from assistant.rewriting.scores.parts import aligned_parts
from assistant.rewriting.scores.verifier_input import KINDS, verifier_input
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line

_REMEMBERED = 64  # verdicts; enough that none is repeated for one sentence
# In logits, how far below the worst word another may lie and be named with it.
_BESIDE_WORST, _BESIDE_IF_UNMATCHED, _IN_OTHER_TEXT = 1.5, 3.5, 2.5
_MOST_WORDS = 8


@dataclass(frozen=True)
class Verdict:
    """The kind and the words are those of the likeliest fault, even where there is none."""

    soundness: float  # the probability that there is no fault
    kind: str = KINDS[0]
    source_words: str = ""
    rewrite_words: str = ""


class Verifier:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)
        self._verdict = lru_cache(_REMEMBERED)(self._read)

    def __call__(self, source: str, text: str) -> float:
        """The preservation score: the probability that `text` keeps the meaning of `source`."""
        return self.meaning(Line(expand(source)), Line(expand(text))).soundness

    def meaning(self, source: Line, rewrite: Line, may_change: Collection[str] = ()) -> Verdict:
        """Both have their text-speak spelled out. A long text is as sound as its worst part."""
        parts = aligned_parts(source.text, rewrite.text)
        pairs = [(Line(a), Line(b)) for a, b in parts] if len(parts) > 1 else [(source, rewrite)]
        verdicts = (
            Verdict(1.0)
            if old.words == new.words
            else self._verdict(old, new, frozenset(may_change))
            for old, new in pairs
        )
        return min(verdicts, key=lambda verdict: verdict.soundness)

    def grammar(self, text: Line) -> Verdict:
        """The words at fault are its `source_words`."""
        return self._verdict(text, None, frozenset())

    def _read(self, source: Line, rewrite: Line | None, may_change: frozenset[str]) -> Verdict:
        given = verifier_input(self._encoder.tokenizer, source, rewrite, may_change)
        sentence, tokens, kinds = self._encoder.run(given.tokens, features=given.features)
        task = int(rewrite is None)
        lines = source, rewrite or Line("")
        faults = [[-np.inf] * len(line.words) for line in lines]
        for place, logit in zip(given.places, tokens[:, task].tolist(), strict=True):
            if place and any(map(str.isalnum, lines[place[0]].words[place[1]])):
                faults[place[0]][place[1]] = max(faults[place[0]][place[1]], logit)
        least = max(faults[0] + faults[1], default=0) - _IN_OTHER_TEXT
        old, new = (_worst_words(lines[at], lines[1 - at], faults[at], least) for at in (0, 1))
        kind = "question" if rewrite and _loses_question(source, rewrite) else KINDS[kinds.argmax()]
        return Verdict(float(1 / (1 + np.exp(sentence[task]))), kind, old, new)


def _loses_question(source: Line, rewrite: Line) -> bool:
    return "?" in source.vocabulary and rewrite.vocabulary.isdisjoint(("?", "please"))


def _worst_words(line: Line, other: Line, faults: list[float], least: float) -> str:
    """The word with the highest logit, if that is above `least`, and its like neighbours."""
    if (worst := max(faults, default=least)) <= least:
        return ""

    def belongs(at: int) -> bool:
        is_unmatched = bool(other.words) and line.words[at] not in other.vocabulary
        return faults[at] > worst - (_BESIDE_IF_UNMATCHED if is_unmatched else _BESIDE_WORST)

    first = faults.index(worst)
    stop = first + 1
    while stop < len(faults) and belongs(stop) and stop - first < _MOST_WORDS:
        stop += 1
    while first and belongs(first - 1) and stop - first < _MOST_WORDS:
        first -= 1
    return line.typed(first, stop)
