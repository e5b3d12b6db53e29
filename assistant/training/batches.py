"""Packs pairs into one token tree: the preamble is computed once, and nothing is padded."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from assistant.models.prompt import Prompt
from assistant.models.runtimes.tree import ROOT, TokenTree
from assistant.text.examples.pair import Pair


@dataclass(frozen=True)
class Batch:
    tokens: torch.Tensor
    positions: torch.Tensor
    attention_bias: torch.Tensor
    predicting: torch.Tensor  # the slots whose next token belongs to a target
    labels: torch.Tensor


def split(pairs: Sequence[Pair], prompt: Prompt, tokens: int, most: int) -> list[list[Pair]]:
    """In order, as parts of `most` pairs or fewer that pack within `tokens`.

    A pair that is too long for that is a part by itself.
    """
    parts: list[list[Pair]] = []
    room = 0
    for pair in pairs:
        length = len(prompt.request(pair.source)) + len(prompt.answer(pair.target)) - 1
        if length > room or len(parts[-1]) == most:
            parts.append([])
            room = tokens - len(prompt.preamble)
        parts[-1].append(pair)
        room -= length
    return parts


def pack(pairs: Sequence[Pair], prompt: Prompt) -> Batch:
    tree = TokenTree()
    tokens = list(prompt.preamble)
    fork = tree.grow(tree.chain(ROOT, len(tokens)))[-1]
    predicting: list[int] = []
    labels: list[int] = []
    for pair in pairs:
        answer = prompt.answer(pair.target)
        branch = prompt.request(pair.source) + answer[:-1]
        predicting += tree.grow(tree.chain(fork, len(branch)))[-len(answer) :]
        tokens += branch
        labels += answer
    slots = range(len(tree))
    return Batch(
        torch.tensor([tokens]),
        torch.from_numpy(tree.positions(slots))[None],
        torch.from_numpy(tree.attention_bias(slots))[None, None],
        torch.tensor(predicting),
        torch.tensor(labels),
    )
