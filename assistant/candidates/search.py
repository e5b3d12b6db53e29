"""Writes rewrites of one source: the greedy one, then others that fork from it.

Nothing is sampled, so a source always gets the same rewrites. A fork takes another word where the
model was least sure and goes on greedily from there, so shared beginnings are computed once.
"""

import heapq
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from assistant.candidates.prompt import Prompt
from assistant.runtimes.runtime import Logits, Runtime
from assistant.runtimes.tree import ROOT

_TOKENS_WEIGHED = 4  # at each step: the greedy one and its rivals
_MAX_REGRET = 6.0  # nats; a word this much less likely than the best is not worth trying
_SAME_PLACE_REGRET = 0.5  # nats for each rival ahead at a place, so that forks spread out


@dataclass(frozen=True)
class Draft:
    text: str
    log_likelihood: float


@dataclass(frozen=True, order=True)
class _Path:
    """An answer so far, whose last token has not been fed yet."""

    regret: float  # log-probability given up at forks
    tokens: tuple[int, ...]
    parent: int = field(compare=False)
    log_likelihood: float = field(compare=False)


class Search:
    """Owns the runtime's cache, which must be empty or start with the preamble, until dropped."""

    def __init__(self, runtime: Runtime, prompt: Prompt, source: str) -> None:
        self._runtime, self._prompt = runtime, prompt
        runtime.cut(len(prompt.preamble))
        if not runtime.tree:
            self._feed(prompt.preamble, ROOT, last=1)
        self._angles = source.count("<")
        request = prompt.request(source)
        self._limit = 2 * len(prompt.answer(source)) + 22  # tokens; more has run away
        self._first_logits = self._feed(request, len(runtime.tree) - 1, last=1)[0]
        self._request_end = len(runtime.tree) - 1
        self._forks: list[_Path] = []
        greedy = self._extend(_Path(0, (), ROOT, 0), self._request_end, self._first_logits)
        heapq.heappush(self._forks, greedy)

    def write(self, count: int) -> list[Draft]:
        """Finish the `count` likeliest open forks side by side. The very first is the greedy one.
        One that runs away is dropped, never cut short."""
        paths = [heapq.heappop(self._forks) for _ in range(min(count, len(self._forks)))]
        drafts = []
        while True:
            ended = [path for path in paths if self._prompt.ends_answer(path.tokens[-1])]
            drafts += [
                Draft(self._prompt.text(list(path.tokens[:-1])), path.log_likelihood)
                for path in ended
            ]
            paths = [p for p in paths if p not in ended and len(p.tokens) < self._limit]
            if not paths:
                return drafts
            first_slot = len(self._runtime.tree)
            rows = self._runtime.feed([p.tokens[-1] for p in paths], [p.parent for p in paths])
            paths = [self._extend(path, first_slot + i, rows[i]) for i, path in enumerate(paths)]

    def log_likelihood(self, text: str) -> float:
        """How likely the model is to answer with exactly `text`, found in one step."""
        answer, length = self._prompt.answer(text), len(self._runtime.tree)
        rows = [self._first_logits, *self._feed(answer[:-1], self._request_end)]
        self._runtime.cut(length)
        return sum(float(_log_softmax(row)[token]) for row, token in zip(rows, answer, strict=True))

    def _extend(self, path: _Path, slot: int, logits: Logits) -> _Path:
        """`path` with its likeliest next token. The rivals are kept as forks."""
        scores = _log_softmax(logits)
        top = np.argpartition(-scores, _TOKENS_WEIGHED)[:_TOKENS_WEIGHED].tolist()
        top.sort(key=lambda token: (-scores[token], token))
        top = [token for token in top if not self._invents_markup(path, token)] or top
        best, *rivals = (
            _Path(
                path.regret + float(scores[top[0]] - scores[token]) + place * _SAME_PLACE_REGRET,
                (*path.tokens, token),
                slot,
                path.log_likelihood + float(scores[token]),
            )
            for place, token in enumerate(top)
        )
        for rival in rivals:
            if rival.regret < _MAX_REGRET and self._is_other_wording(rival.tokens[-1], top[0]):
                heapq.heappush(self._forks, rival)
        return best

    def _invents_markup(self, path: _Path, token: int) -> bool:
        """Once past an emphasis, the model tends to write "[code1]" as "<code1>"."""
        if "<" not in self._prompt.text([token]):
            return False
        return self._prompt.text([*path.tokens, token]).count("<") > self._angles

    def _is_other_wording(self, rival: int, best: int) -> bool:
        """Not if only case or punctuation differs, nor if it stops with the rest unsaid."""
        rival_words, best_words = (wording(self._prompt.text([token])) for token in (rival, best))
        return rival_words != best_words and not self._prompt.ends_answer(rival)

    def _feed(self, tokens: Sequence[int], parent: int, last: int = 0) -> Logits:
        return self._runtime.feed(tokens, self._runtime.tree.chain(parent, len(tokens)), last)


def wording(text: str) -> tuple[str, ...]:
    """What makes two drafts distinct: their words, whatever the case and punctuation."""
    return tuple(re.findall(r"\w+", text.casefold()))


def _log_softmax(logits: Logits) -> Logits:
    shifted = logits - logits.max()
    return np.asarray(shifted - np.log(np.exp(shifted).sum()))
