"""What the model expects after each beginning of an answer, computed once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from assistant.models.runtimes.runtime import Logits, Runtime
from assistant.models.runtimes.tree import ROOT

_TOKENS_WEIGHED = 4  # at each step: the greedy one and its rivals


@dataclass(eq=False)
class Step:
    """A place in an answer."""

    slot: int
    likeliest: dict[int, float] = field(default_factory=dict)  # log-probabilities, best first
    following: dict[int, "Step"] = field(default_factory=dict)


class Lookahead:
    """Once it is used, it owns the runtime's cache, which is empty or starts with the preamble."""

    def __init__(self, runtime: Runtime, preamble: Sequence[int]) -> None:
        self._runtime, self._preamble = runtime, preamble
        self._starts: dict[tuple[int, ...], Step] = {}
        self._likelihoods: dict[tuple[tuple[int, ...], ...], float] = {}

    def start(self, request: Sequence[int], guess: Sequence[int]) -> Step:
        """The place before an answer. `guess` is read in the same pass as `request`."""
        if tuple(request) not in self._starts:
            self._open(request, guess)
        return self._starts[tuple(request)]

    def read(self, branches: Iterable[tuple[Step, Sequence[int]]]) -> Logits:
        """Add the tokens after each step, all in one pass. The first of each must be new there."""
        tokens: list[int] = []
        parents, steps, first_slot = [], [], len(self._runtime.tree)
        for step, branch in branches:
            for token in branch:
                parents.append(step.slot)
                step = _after(step, token, first_slot + len(tokens))
                tokens.append(token)
                steps.append(step)
        return _note(steps, self._runtime.feed(tokens, parents))

    def log_likelihood(self, request: Sequence[int], answer: Sequence[int]) -> float:
        """Found in one pass, whose work the search then builds on."""
        key = tuple(request), tuple(answer)
        if key not in self._likelihoods:
            rows = self._open(request, answer[:-1])
            self._likelihoods[key] = float(rows[np.arange(len(answer)), answer].sum())
        return self._likelihoods[key]

    def forget(self) -> None:
        """After a pass has failed, since its steps were left empty."""
        self._starts.clear()

    def _open(self, request: Sequence[int], guess: Sequence[int]) -> Logits:
        runtime, tree, preamble = self._runtime, self._runtime.tree, self._preamble
        if not self._starts:
            runtime.cut(len(preamble))
        if preamble and not tree:
            runtime.feed(preamble, tree.chain(ROOT, len(preamble)), last=1)
        steps = [Step(len(tree) + len(request) - 1)]
        for token in guess:
            steps.append(_after(steps[-1], token, steps[-1].slot + 1))
        self._starts[tuple(request)] = steps[0]
        parents = tree.chain(len(preamble) - 1, len(request) + len(guess))
        return _note(steps, runtime.feed([*request, *guess], parents, last=len(steps)))


def _after(step: Step, token: int, slot: int) -> Step:
    step.following[token] = Step(slot)
    return step.following[token]


def _note(steps: Sequence[Step], logits: Logits) -> Logits:
    """Turns them into log-probabilities in place, since each row takes half a megabyte."""
    for step, row in zip(steps, logits, strict=True):
        row -= row.max()
        row -= np.log(np.exp(row).sum())
        top = np.argpartition(row, -_TOKENS_WEIGHED)[-_TOKENS_WEIGHED:].tolist()
        step.likeliest = {t: float(row[t]) for t in sorted(top, key=lambda t: (-row[t], t))}
    return logits
