"""The shipped styles' pairs, for training and for measuring."""

import random
from pathlib import Path

from real_corpus import TARGETS, is_dev, real_pairs
from rows import read_rows

from assistant.rewriting.checks.facts import check
from assistant.text.examples.pair import Pair
from assistant.training import corpus

CORPUS = corpus.CORPUS
TEST_FILE = "test.jsonl"
_MAX_PAIRS = 300
# Public pairs, which are longer than ours and written by people: the file, and how many.
PUBLIC = {"archaic": ("archaic", 20), "clean-dictation": ("fluent", 30), "concise": ("concise", 10)}
_PUBLIC_WORDS = range(12, 23)
_BOLDER = TARGETS / "styles"  # more pairs of our own, for the styles that changed too little


def style_pairs(name: str, data: Path) -> list[Pair]:
    """What any adapter but `formal` learns from. `data` is the folder that holds the sets."""
    if name == "proofread":
        return _proofread_pairs(data)
    path = _BOLDER / f"{name}.jsonl"
    more = _read(path) if path.exists() else []
    if name in PUBLIC:
        file, count = PUBLIC[name]
        more += random.Random(0).sample(_public_pairs(data / "styles" / f"{file}.jsonl"), count)
    return corpus.style_pairs(name, more)


def training_pairs(name: str) -> list[Pair]:
    """Our own pairs as written, in random order: a sample of all files but the test split."""
    paths = sorted(path for path in (CORPUS / name).glob("*.jsonl") if path.name != TEST_FILE)
    pairs = [pair for path in paths for pair in _read(path)]
    return random.Random(0).sample(pairs, min(len(pairs), _MAX_PAIRS))


def held_out_pairs(name: str) -> list[Pair]:
    return _read(CORPUS / name / TEST_FILE)


def _proofread_pairs(data: Path) -> list[Pair]:
    """Correct text must stay as it is, so some targets are also paired with themselves."""
    real = [pair for pair in real_pairs("proofread", data) if not is_dev(pair.source)]
    pairs = corpus.style_pairs("proofread", real)
    return pairs + [
        Pair(p.target, p.target) for p in random.Random(0).sample(pairs, len(pairs) // 12)
    ]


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
