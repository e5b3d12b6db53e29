"""Chooses and varies the pairs that the `formal` adapters are trained on."""

import random
import re
from difflib import SequenceMatcher
from pathlib import Path

from rows import read_rows

from assistant.paths import RESOURCES
from assistant.training.pairs import Pair, prepare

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
_LIST_MARKER = re.compile(r"^(?:[-*•]|#+|\d+[.)]) +")


def formal_pairs(base: str, round_index: int, data: Path) -> list[Pair]:
    """Prepared pairs for a round of `base`. `data` is the folder that holds formal_forum/."""
    chance = random.Random(round_index)
    chosen = []
    for name, quotas in QUOTAS[round_index].items():
        folder = data / "formal_forum" if name in _FORUM else RESOURCES / "corpus" / "formal"
        pairs = _read(folder / f"{name}.jsonl")
        chance.shuffle(pairs)
        quota = quotas[("best", "quick").index(base)]
        chosen += [_vary(pair, chance) for pair in pairs[:quota]]
    # Good text comes back unchanged.
    return chosen + [Pair(p.target, p.target) for p in chance.sample(chosen, len(chosen) // 25)]


def _read(path: Path) -> list[Pair]:
    """List and heading markers are layout, which the model never sees."""
    rows = read_rows(path)
    pairs = (Pair(*(_LIST_MARKER.sub("", row[k]) for k in ("source", "target"))) for row in rows)
    return [prepared for pair in pairs if (prepared := prepare(pair))]


def _vary(pair: Pair, chance: random.Random) -> Pair:
    draw = chance.random()
    if draw < 0.04:
        return _emphasise(pair, chance)
    if draw < 0.16:
        return Pair(re.sub(r"[,.](?= |$)", "", pair.source.lower()), pair.target)
    return pair


def _emphasise(pair: Pair, chance: random.Random) -> Pair:
    """Mark a few source words, and the target words that took their place, as emphasised."""
    sides = (pair.source, pair.target)
    words = [list(re.finditer(r"\[\w+\]|\w+(?:[-'’.,:/]\w+)*", side)) for side in sides]
    source, target = ([word[0].lower() for word in side] for side in words)
    aligned = [
        ((i1, i2), (j1, j2))
        for _, i1, i2, j1, j2 in SequenceMatcher(None, source, target).get_opcodes()
        if 0 < i2 - i1 <= 3 and 0 < j2 - j1 <= 3 and len("".join(source[i1:i2])) > 3
    ]
    if not aligned or "[" in pair.source:
        return pair
    marked = list(sides)
    picked = sorted(chance.sample(aligned, min(len(aligned), chance.choice((1, 1, 2)))))
    for number, ranges in reversed(list(enumerate(picked, 1))):
        for side, (first, last) in enumerate(ranges):
            start, end, text = words[side][first].start(), words[side][last - 1].end(), marked[side]
            marked[side] = f"{text[:start]}<{number}>{text[start:end]}</{number}>{text[end:]}"
    return Pair(*marked)
