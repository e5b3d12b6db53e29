"""Rebuild each shipped style's profile.safetensors from its training pairs."""

import argparse
from pathlib import Path

from style_corpus import CORPUS, TEST_FILE, training_pairs

from assistant.paths import RESOURCES
from assistant.rewriting.scores.formality import Formality
from assistant.styles.profile import build_profile, save_profile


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
