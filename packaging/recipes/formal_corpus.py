"""Chooses and varies the pairs that the `formal` adapters are trained on."""

import random
from pathlib import Path

from assistant.paths import RESOURCES
from assistant.text.examples.pair import Pair
from assistant.training.corpus import formal_file, with_copies
from assistant.training.variation import varied

# Pairs drawn from each file for (best, quick). A pair costs five times as much on `best`.
# The first round teaches the task, and the second dwells on the kinds of text that it gets wrong.
QUOTAS = (
    {
        "names_and_speech": (170, 170),
        "idioms": (190, 190),
        "hard": (260, 560),
        "work": (210, 480),
        "study": (210, 480),
        "life": (210, 480),
        "answers": (20, 80),
        "reddit": (30, 80),
    },
    {
        "slang": (330, 440),
        "voices": (300, 400),
        "messages": (270, 400),
        "idioms": (0, 100),
        "hard": (20, 40),
        "work": (20, 40),
        "study": (20, 40),
        "life": (20, 40),
    },
)
_FORUM = ("answers", "reddit")


def formal_pairs(base: str, round_index: int, data: Path) -> list[Pair]:
    """Prepared pairs for a round of `base`. `data` is the folder that holds formal_forum/."""
    chance = random.Random(round_index)
    chosen = []
    for name, quotas in QUOTAS[round_index].items():
        folder = data / "formal_forum" if name in _FORUM else RESOURCES / "corpus" / "formal"
        pairs = formal_file(folder / f"{name}.jsonl")
        chance.shuffle(pairs)
        quota = quotas[("best", "quick").index(base)]
        chosen += [varied(pair, chance) for pair in pairs[:quota]]
    return with_copies(chosen, chance)
