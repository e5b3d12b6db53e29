"""How long and how hard a new style is trained, and what that costs."""

import math
from dataclasses import dataclass

from assistant.models.added import find_backbone, is_backbone, peer_of
from assistant.models.manifest import BASES, Cost

MOST_SENTENCES = 200  # of a writer's samples; paraphrasing one costs more than training on it
EXAMPLES_SHOWN = 3  # held-back examples that are rewritten and shown
FEW_PAIRS = 20
_FAR_LOSS = 2.6  # nats a token; that of `archaic` at the start, when nothing like it is in the pool


@dataclass(frozen=True)
class Schedule:
    rank: int
    learning_rate: float
    batch_size: int
    epochs: int
    steps: int


def schedule(pairs: int, base: str) -> Schedule:
    """For this many pairs to train on, starting from the pool's merge."""
    epochs = 4 if pairs <= FEW_PAIRS else 2 if pairs <= 200 else 1
    batch_size = 3 if pairs <= FEW_PAIRS else 5
    return Schedule(
        rank=8,
        learning_rate=peer_of(base).rates.style,
        batch_size=batch_size,
        epochs=epochs,
        steps=min(math.ceil(epochs * pairs / batch_size), 160),
    )


def rate_share(starting_loss: float) -> float:
    """The share of the learning rate for a few pairs. If the merge nearly writes them already, the
    full rate learns them by heart, and does worse on any others."""
    return min(starting_loss / _FAR_LOSS, 1)


def held_back_count(pairs: int) -> int:
    return min(max(pairs // 10, 2), 16)


BESIDE_WEIGHTS = 2_000_000_000  # bytes, for torch and the activations


def cost_of(base: str) -> Cost:
    """For an added base it is a guess: `quick`'s by size, and more for being in fp32."""
    if not is_backbone(base):
        return BASES[base].cost
    parameters, quick = find_backbone(base).parameters, BASES["quick"].cost
    share = parameters / BASES["quick"].parameters
    memory = training_memory(parameters)
    return Cost(
        quick.loading * max(share, 1), 2 * share * quick.pair, 8 * share * quick.rewrite, memory
    )


def training_memory(parameters: int) -> int:
    """In bytes, roughly, for an added base."""
    return 4 * parameters + BESIDE_WEIGHTS
