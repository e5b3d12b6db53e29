"""Rank correlation of the shipped scorers with people's ratings."""

import argparse
from pathlib import Path

from rows import read_rows
from scipy.stats import spearmanr

from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.rewriting.engine import Engine
from assistant.userdata.options import PRESERVATION_SCORES


def report(name: str, scores: list[float], ratings: list[float]) -> None:
    correlation = spearmanr(scores, ratings).statistic
    print(f"{name}: Spearman {correlation:.3f} on {len(scores)} rows", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds formality/dev.jsonl and meaning/sgdd.jsonl")
    parser.add_argument("--use", action="store_true", help="the Universal Sentence Encoder too")
    options = parser.parse_args()
    data = options.data

    engine = Engine()
    rows = read_rows(data / "formality" / "dev.jsonl")
    report("formality", [engine.formality(r["text"]) for r in rows], [r["score"] for r in rows])
    if options.use:
        scores = [engine.formality_by("use")(row["text"]) for row in rows]
        report("formality by use", scores, [row["score"] for row in rows])
    rows = read_rows(data / "meaning" / "sgdd.jsonl")
    for method in PRESERVATION_SCORES:
        if method == "use" and not options.use:
            continue
        ensure(engine.store, for_scoring(method))
        scores = [engine.preservation(method)(row["source"], row["rewrite"]) for row in rows]
        report(f"preservation by {method}", scores, [row["score"] for row in rows])


if __name__ == "__main__":
    main()
