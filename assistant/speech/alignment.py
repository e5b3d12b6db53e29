"""When each word starts, from where Whisper's decoder looks in the sound as it writes the word.

whisper.timing does this too, but runs the encoder again and takes seconds to compile its search.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from whisper.audio import TOKENS_PER_SECOND
from whisper.timing import median_filter
from whisper.tokenizer import Tokenizer

_SMOOTHING = 7  # steps of 20 ms
_MOST_TOKENS = 448  # that the decoder of any size takes


def word_starts(
    attention: Callable[[list[int]], list[torch.Tensor]],
    tokenizer: Tokenizer,
    heads: Sequence[Sequence[int]],
    seconds: float,
    words: Sequence[str],
) -> list[float]:
    """In seconds. `heads` are the (layer, head) pairs whose attention follows the sound.

    `attention` gives each layer's (heads, tokens, steps), before the softmax.
    """
    spelled = [tokenizer.encode(f" {word}", disallowed_special=()) for word in words]
    opening = tokenizer.sot_sequence_including_notimestamps
    tokens = [*opening, *(token for word in spelled for token in word)][:_MOST_TOKENS]
    scores = attention(tokens)
    weights = torch.stack([scores[layer][head] for layer, head in heads])
    weights = weights[..., : round(seconds * TOKENS_PER_SECOND)].softmax(dim=-1).cpu()
    deviation, mean = torch.std_mean(weights, dim=-2, keepdim=True, correction=0)
    weights = median_filter((weights - mean) / (deviation + 1e-12), _SMOOTHING)
    # A row looks at the sound of the token that comes after its own.
    steps = run_starts(weights.mean(dim=0)[len(opening) - 1 :].numpy())
    firsts = np.cumsum([0, *map(len, spelled[:-1])]).clip(max=len(steps) - 1)
    return [steps[first] / TOKENS_PER_SECOND for first in firsts]


def run_starts(scores: NDArray[np.floating[Any]]) -> list[int]:
    """Shares the columns out in one run a row, in order, for the highest total score."""
    sums = np.pad(scores.cumsum(axis=1), ((0, 0), (1, 0)))
    best, gains = sums[0], []  # best[j] is the total if the rows so far take j columns
    for row in sums[1:]:
        gains.append(best - row)
        best = row + np.maximum.accumulate(gains[-1])
    starts = [scores.shape[1]]
    for gain in reversed(gains):
        starts.append(int(gain[: starts[-1] + 1].argmax()))
    return [0, *starts[:0:-1]]
