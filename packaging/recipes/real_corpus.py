"""Real people's sentences, joined to the model-written targets in packaging/corpus.

The sentences are other people's, so only a hash of each is kept here.
"""

import hashlib
from pathlib import Path

from rows import read_rows

from assistant.text.examples.pair import Pair

TARGETS = Path(__file__).parents[1] / "corpus"
_FILES = (
    "real_text/academic_drafts",
    "real_text/help_chat",
    "real_text/negotiation",
    "formal_forum/unpaired",
    "formality/train",
)


def key_of(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:12]


def is_dev(source: str) -> bool:
    """One sentence in 32 is held out from all training."""
    return int(key_of(source), 16) % 32 == 0


def real_sentences(data: Path) -> dict[str, str]:
    """By key. `data` is the folder that holds the public sets."""
    rows = (row for name in _FILES for row in read_rows(data / f"{name}.jsonl"))
    return {key_of(row["text"]): row["text"].strip() for row in rows}


def real_pairs(style: str, data: Path) -> list[Pair]:
    """A target of null says that the sentence needs no change."""
    sentences = real_sentences(data)
    return [
        Pair(sentences[row["key"]], row["target"] or sentences[row["key"]])
        for row in read_rows(TARGETS / f"{style}.jsonl")
    ]
