"""Rewrite each shipped style's test split, and judge the results. A stopped run goes on.

The classifier is that of `inkshift eval`, and here learns from the style's training pairs too.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from rows import read_rows
from sacrebleu import corpus_chrf
from style_corpus import held_out_pairs, training_pairs

from assistant.evaluation.classifier import StyleClassifier
from assistant.models.manifest import BASES
from assistant.rewriting.engine import Engine
from assistant.styles.pool import parse_blend, styles
from assistant.text.examples.case import cases_of
from assistant.userdata.options import Options


def rewrites(engine: Engine, options: Options, sources: Sequence[str], log: Path) -> list[Any]:
    """Results as `rewrite --jsonl` gives them, each added to `log` as it comes."""
    log.touch()
    for source in sources[len(read_rows(log)) :]:
        result = engine.rewrite_in(parse_blend(options.style), source, options)
        with log.open("a", encoding="utf-8") as file:
            print(json.dumps(result.to_json()), file=file)
    return read_rows(log)


def row(name: str, results: Sequence[Any]) -> str:
    classifier = StyleClassifier(cases_of(held_out_pairs(name) + training_pairs(name)), {})
    pairs = held_out_pairs(name)[: len(results)]
    sources, references = [pair.source for pair in pairs], [pair.target for pair in pairs]
    outputs = [result["output"] for result in results]
    shares = [
        fmean(classifier.in_style(sources, texts)) for texts in (outputs, sources, references)
    ]
    scores = [corpus_chrf(texts, [references]).score for texts in (outputs, sources)]
    warned = sum(bool(result["warnings"]) for result in results)
    cells = [name, *(f"{s:.1%}" for s in shares), *(f"{s:.1f}" for s in scores), str(warned)]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    shipped = [style.name for style in styles().values() if style.shipped]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("--styles", nargs="+", choices=shipped, default=shipped)
    parser.add_argument("--work", type=Path, default=Path("build"), help="for the rewrites")
    parser.add_argument("--count", type=int, help="only the first so many of each split")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)

    engine = Engine()
    print("| Style | In style: rewrites | sources | references | chrF | copying | Warned |")
    print("|---|---|---|---|---|---|---|")
    for name in arguments.styles:
        sources = [pair.source for pair in held_out_pairs(name)][: arguments.count]
        log = arguments.work / f"{name}-{arguments.base}.jsonl"
        options = Options(style=name, model=arguments.base)
        print(row(name, rewrites(engine, options, sources, log)), flush=True)


if __name__ == "__main__":
    main()
