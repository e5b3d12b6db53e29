"""How long and how hard a new style is trained, and what that costs."""

import math
from dataclasses import dataclass

from assistant.models.added import find_backbone, is_backbone, peer_of

MOST_SENTENCES = 200  # of a writer's samples; paraphrasing one costs more than training on it
TRIALS = 3  # held-back examples that are rewritten and shown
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
        learning_rate={"best": 2e-3, "quick": 2.5e-3}[peer_of(base)],
        batch_size=batch_size,
        epochs=epochs,
        steps=min(math.ceil(epochs * pairs / batch_size), 160),
    )


def gentleness(starting_loss: float) -> float:
    """The share of the learning rate for a few pairs. If the merge nearly writes them already, the
    full rate learns them by heart, and does worse on any others."""
    return min(starting_loss / _FAR_LOSS, 1)


def held_back_count(pairs: int) -> int:
    return min(max(pairs // 10, 2), 16)


@dataclass(frozen=True)
class Cost:
    """Seconds on two cores, and bytes."""

    loading: float  # the trainer
    pair: float  # learning from one, once
    rewrite: float  # one sentence
    memory: int  # at the peak


COSTS = {
    "best": Cost(loading=45, pair=1.6, rewrite=4, memory=7_000_000_000),
    "quick": Cost(loading=10, pair=0.35, rewrite=1, memory=3_000_000_000),
}
_QUICK_PARAMETERS = 362e6
BESIDE_WEIGHTS = 2_000_000_000  # bytes, for torch and the activations


def cost_of(base: str) -> Cost:
    """For an added base it is a guess: `quick`'s by size, and more for being in fp32."""
    if not is_backbone(base):
        return COSTS[base]
    parameters, quick = find_backbone(base).parameters, COSTS["quick"]
    share = parameters / _QUICK_PARAMETERS
    # One copy trains while another waits to rewrite.
    memory = training_memory(2 * parameters)
    return Cost(
        quick.loading * max(share, 1), 2 * share * quick.pair, 8 * share * quick.rewrite, memory
    )


def training_memory(parameters: int) -> int:
    """In bytes, roughly, for an added base."""
    return 4 * parameters + BESIDE_WEIGHTS
