"""Orders and varies the pairs that the `formal` adapters are trained on."""

import random
from pathlib import Path

from real_corpus import is_dev, real_pairs

from assistant.text.examples.pair import Pair
from assistant.training.corpus import CORPUS, formal_file
from assistant.training.pairs import prepare
from assistant.training.variation import varied

# A run may stop long before the corpus ends, so a pair with more weight tends to come earlier.
# Files of tidy slang, which a base soon learns, have the least.
_REAL_WEIGHT, _LEAST_WEIGHT = 10, 1
_WEIGHTS = {
    "learners": 25,
    "posts": 25,
    "mail": 25,
    "reviews": 25,
    "students": 15,
    "dictation": 10,
    "hard": 4,
    "names_and_speech": 4,
}
# What mends the faults that a round left, by the place at which the next round starts: files of
# real sentences, and files of our own.
_LATER: dict[int, tuple[list[str], list[str]]] = {
    2880: ([], ["essays", "notes", "threads"]),
    5120: ([], ["greetings"]),
    6672: (["formal_hard"], ["figures_of_speech", "grammar", "misspellings"]),
    8312: (["formal_colloquial"], ["colloquial", "correct", "greetings"]),
    10312: (["formal_mended"], ["greetings"]),
}
_COPIES = 0.03  # of the pairs, which give way to their target paired with itself


def formal_pairs(data: Path) -> list[Pair]:
    """All of them, prepared, in the order in which successive rounds take them."""
    chance = random.Random(0)
    weighted = [(pair, _REAL_WEIGHT) for pair in _real("formal", data, dev=False)]
    later = {name for _, own in _LATER.values() for name in own}
    for path in sorted((CORPUS / "formal").glob("*.jsonl")):
        if path.stem not in ("test", *later):
            weight = _WEIGHTS.get(path.stem, _LEAST_WEIGHT)
            weighted += [(pair, weight) for pair in formal_file(path)]
    weighted.sort(key=lambda entry: chance.expovariate(entry[1]))
    pairs = [
        Pair(pair.target, pair.target) if chance.random() < _COPIES else varied(pair, chance)
        for pair, _ in weighted
    ]
    for place, (real, own) in _LATER.items():
        pairs[place:place] = [
            *(pair for name in real for pair in _real(name, data, dev=False)),
            *(pair for name in own for pair in formal_file(CORPUS / "formal" / f"{name}.jsonl")),
        ]
    return pairs


def dev_pairs(data: Path) -> list[Pair]:
    return _real("formal", data, dev=True)


def _real(name: str, data: Path, *, dev: bool) -> list[Pair]:
    pairs = (prepare(pair) for pair in real_pairs(name, data) if is_dev(pair.source) == dev)
    return [pair for pair in pairs if pair]
