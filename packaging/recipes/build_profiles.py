"""Rebuild each shipped style's profile.safetensors from its training pairs."""

import argparse
import random
from pathlib import Path

from rows import read_rows

from assistant.examples.pair import Pair
from assistant.paths import RESOURCES
from assistant.scores.formality import Formality
from assistant.styles.profile import build_profile, save_profile

CORPUS = RESOURCES / "corpus"
TEST_FILE = "test.jsonl"
MAX_PAIRS = 300


def corpus_pairs(path: Path) -> list[Pair]:
    return [Pair(row["source"], row["target"]) for row in read_rows(path)]


def training_pairs(name: str) -> list[Pair]:
    """A sample, in random order, of all of the style's files but its test split."""
    paths = sorted(path for path in (CORPUS / name).glob("*.jsonl") if path.name != TEST_FILE)
    pairs = [pair for path in paths for pair in corpus_pairs(path)]
    return random.Random(0).sample(pairs, min(len(pairs), MAX_PAIRS))


def main() -> None:
    known = sorted(path.parent.name for path in CORPUS.glob(f"*/{TEST_FILE}"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--styles", nargs="+", choices=known, default=known)
    parser.add_argument("--output", type=Path, default=RESOURCES / "styles")
    options = parser.parse_args()

    features = Formality().features
    for name in options.styles:
        path = options.output / name / "profile.safetensors"
        path.parent.mkdir(parents=True, exist_ok=True)
        save_profile(build_profile(training_pairs(name), features), path)
        print(f"{name}: {path.stat().st_size} bytes", flush=True)


if __name__ == "__main__":
    main()
