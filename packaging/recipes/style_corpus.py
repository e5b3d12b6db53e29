"""The shipped styles' pairs, for training and for measuring."""

import random
from pathlib import Path

from rows import read_rows
from variation import varied

from assistant.checks.facts import check
from assistant.examples.pair import Pair
from assistant.paths import RESOURCES
from assistant.segments.lexicon import expand
from assistant.styles.card import CARD_FILE, read_card
from assistant.training.pairs import prepare

CORPUS = RESOURCES / "corpus"
TEST_FILE = "test.jsonl"
_MAX_PAIRS = 300
# Public pairs, which are longer than ours and written by people: the file, and how many.
PUBLIC = {"archaic": ("archaic", 20), "clean-dictation": ("fluent", 30), "concise": ("concise", 10)}
_PUBLIC_WORDS = range(12, 23)
# Our sources are short, so this share of them is set two to a line.
_JOINED_SHARE = 0.12


def style_pairs(name: str, data: Path) -> list[Pair]:
    """What any adapter but `formal` learns from. `data` is the folder that holds styles/."""
    chance = random.Random(0)
    pairs = _read(CORPUS / name / "train.jsonl")
    chance.shuffle(pairs)
    whole = [p for p in pairs if p.source.endswith(".") and p.source != p.target]
    joined = whole[: int(_JOINED_SHARE * len(pairs)) // 2 * 2]
    pairs = [pair for pair in pairs if pair not in joined] + [
        Pair(f"{first.source} {second.source}", f"{first.target} {second.target}")
        for first, second in zip(joined[::2], joined[1::2], strict=True)
    ]
    if name in PUBLIC:
        file, count = PUBLIC[name]
        pairs += chance.sample(_public_pairs(data / "styles" / f"{file}.jsonl"), count)
    card = read_card(RESOURCES / "styles" / name / CARD_FILE)
    if not card.as_typed:
        # The model is shown "going to", and must not learn to write "gonna" for no reason.
        pairs = [
            Pair(p.source, expand(p.target)) if expand(p.source) != p.source else p for p in pairs
        ]
    prepared = (prepare(pair, as_typed=card.as_typed) for pair in pairs)
    return [varied(pair, chance) for pair in prepared if pair]


def training_pairs(name: str) -> list[Pair]:
    """Our own pairs as written, in random order: a sample of all files but the test split."""
    paths = sorted(path for path in (CORPUS / name).glob("*.jsonl") if path.name != TEST_FILE)
    pairs = [pair for path in paths for pair in _read(path)]
    return random.Random(0).sample(pairs, min(len(pairs), _MAX_PAIRS))


def held_out_pairs(name: str) -> list[Pair]:
    return _read(CORPUS / name / TEST_FILE)


def _read(path: Path) -> list[Pair]:
    return [Pair(row["source"], row["target"]) for row in read_rows(path)]


def _public_pairs(path: Path) -> list[Pair]:
    """Whole sentences that keep every fact. Of several targets, the shortest."""
    pairs = (
        Pair(row["source"], row.get("target") or min(row["targets"], key=len))
        for row in read_rows(path)
    )
    return [
        pair
        for pair in pairs
        if len(pair.source.split()) in _PUBLIC_WORDS
        and pair.source != pair.target
        and pair.source[0].isupper()
        and pair.target.endswith((".", "?"))
        and not check(pair.source, pair.target)
    ]
