"""The pairs that the experiments train and test on."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from rows import read_rows
from style_corpus import held_out_pairs, training_pairs

from assistant.rewriting.candidates.search import wording
from assistant.text.examples.pair import Pair

SHAKESPEARE_PAIRS = 2322  # in TWIST's training set
_SET_ASIDE = 100  # pairs, where a task has no such split of its own


@dataclass(frozen=True)
class Task:
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]

    def sample(self, number: int, size: int) -> list[Pair]:
        """A larger one holds the smaller ones of its number. No source is in another split."""
        held = {wording(pair.source) for pair in self.dev + self.test}
        pairs = [pair for pair in self.train if wording(pair.source) not in held]
        return random.Random(number).sample(pairs, len(pairs))[:size]


def share_of_shakespeare(percent: int) -> int:
    return round(SHAKESPEARE_PAIRS * percent / 100)


def task_named(name: str, data: Path) -> Task:
    """`name` is shakespeare, yelp, a shipped style, or like-STYLE, for which that style stays in
    the pool. `data` holds paper_benchmarks/."""
    folder = data / "paper_benchmarks"
    if name == "shakespeare":
        files = (folder / f"shakespeare_{split}.jsonl" for split in ("train", "dev", "test"))
        return Task(*([Pair(r["source"], r["target"]) for r in read_rows(f)] for f in files))
    if name == "yelp":
        rows = [row for row in read_rows(folder / "yelp.jsonl") if row["to"] == "negative"]
        pairs = [Pair(_evened(row["source"]), _evened(row["target"])) for row in rows]
        random.Random(0).shuffle(pairs)
        return Task(pairs[_SET_ASIDE:], [], pairs[:_SET_ASIDE])
    if name.startswith("like-"):
        # Its adapter has seen every other pair.
        pairs, size = held_out_pairs(name.removeprefix("like-")), share_of_shakespeare(1)
        return Task(pairs[:size], pairs[size:], [])
    pairs = training_pairs(name)
    return Task(pairs[_SET_ASIDE:], pairs[:_SET_ASIDE], held_out_pairs(name))


def _evened(text: str) -> str:
    """The two sides differ in case and spacing, which a classifier would take for sentiment."""
    text = re.sub(r" (?=[.,!?;:]|n't\b|'[a-z]{1,2}\b)", "", " ".join(text.lower().split()))
    return text if text.endswith((".", "!", "?")) else f"{text}."
