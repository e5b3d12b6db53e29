"""The shipped styles' pairs, prepared for training."""

import json
import random
import re
from collections.abc import Sequence
from pathlib import Path

from assistant.paths import RESOURCES
from assistant.saving import read_file
from assistant.styles.card import CARD_FILE, read_card
from assistant.text.examples.pair import Pair
from assistant.text.words.lexicon import expand
from assistant.training.pairs import prepare
from assistant.training.variation import varied

CORPUS = RESOURCES / "corpus"
# Our sources are short, so this share of them is set two to a line.
_JOINED_SHARE = 0.12
_LIST_MARKER = re.compile(r"^(?:[-*•]|#+|\d+[.)]) +")


def read_corpus(name: str, split: str) -> list[Pair]:
    return _read(CORPUS / name / f"{split}.jsonl")


def style_pairs(name: str, more: Sequence[Pair] = ()) -> list[Pair]:
    """What any adapter but `formal` learns from: its shipped pairs, and `more`."""
    chance = random.Random(0)
    pairs = read_corpus(name, "train")
    chance.shuffle(pairs)
    whole = [p for p in pairs if p.source.endswith(".") and p.source != p.target]
    joined = whole[: int(_JOINED_SHARE * len(pairs)) // 2 * 2]
    pairs = [pair for pair in pairs if pair not in joined] + [
        Pair(f"{first.source} {second.source}", f"{first.target} {second.target}")
        for first, second in zip(joined[::2], joined[1::2], strict=True)
    ]
    pairs += chance.sample(more, len(more))
    card = read_card(RESOURCES / "styles" / name / CARD_FILE)
    if not card.as_typed:
        # The model is shown "going to", and must not learn to write "gonna" for no reason.
        pairs = [
            Pair(p.source, expand(p.target)) if expand(p.source) != p.source else p for p in pairs
        ]
    prepared = (prepare(pair, as_typed=card.as_typed) for pair in pairs)
    return [varied(pair, chance) for pair in prepared if pair]


def all_formal_pairs() -> list[Pair]:
    chance = random.Random(0)
    paths = sorted(path for path in (CORPUS / "formal").glob("*.jsonl") if path.stem != "test")
    return with_copies([varied(p, chance) for path in paths for p in formal_file(path)], chance)


def formal_file(path: Path) -> list[Pair]:
    """List and heading markers are layout, which the model never sees."""
    pairs = (
        Pair(_LIST_MARKER.sub("", pair.source), _LIST_MARKER.sub("", pair.target))
        for pair in _read(path)
    )
    return [prepared for pair in pairs if (prepared := prepare(pair))]


def with_copies(pairs: list[Pair], chance: random.Random) -> list[Pair]:
    """Good text comes back unchanged."""
    return pairs + [Pair(p.target, p.target) for p in chance.sample(pairs, len(pairs) // 25)]


def _read(path: Path) -> list[Pair]:
    rows = (json.loads(line) for line in read_file(path).splitlines() if line)
    return [Pair(row["source"], row["target"]) for row in rows]
