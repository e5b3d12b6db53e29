"""A runtime that knows a few answers and their odds, to stage a model's rare mistakes."""

import numpy as np

from assistant.models.runtimes.runtime import Runtime
from assistant.models.runtimes.tree import ROOT

VOCABULARY = 257


class Scripted(Runtime):
    def __init__(self, prompt, answers, by_source=None):
        """`by_source` holds other answers for particular sources."""
        super().__init__({})
        self._answers = {
            source and tuple(prompt.preamble + prompt.request(source)): {
                tuple(prompt.answer(text)): odds for text, odds in known.items()
            }
            for source, known in {None: answers, **(by_source or {})}.items()
        }
        self._cue = prompt.request("")[-len("\nAfter:") :]
        self._paths = {ROOT: []}
        self.fed = []  # for each pass, the whole sequence that each of its tokens ends

    def feed(self, tokens, parents, last=0):
        for slot, (token, parent) in enumerate(zip(tokens, parents, strict=True), len(self.tree)):
            self._paths[slot] = [*self._paths[parent], token]
        self.fed.append([tuple(self._paths[len(self.tree) + at]) for at in range(len(tokens))])
        return super().feed(tokens, parents, last)

    def _apply(self, layers):
        raise NotImplementedError

    def _forward(self, tokens, slots, last):
        return np.array([self._next(self._paths[slot]) for slot in slots[-last:]], np.float32)

    def _next(self, path):
        odds, size = np.full(VOCABULARY, 1e-12), len(self._cue)
        for end in range(size, len(path) + 1):
            if path[end - size : end] == self._cue:
                said = tuple(path[end:])
                answers = self._answers.get(tuple(path[:end]), self._answers[None])
                for answer, weight in answers.items():
                    if len(answer) > len(said) and answer[: len(said)] == said:
                        odds[answer[len(said)]] += weight
        return np.log(odds)
