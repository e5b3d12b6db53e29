"""The model's greedy output alone, with no checks or ranking, as results for measure_cases.py."""

import argparse
import json
from pathlib import Path

from rows import read_rows

from assistant.cli.models import ensure
from assistant.models.manifest import BASES
from assistant.results import SegmentResult, assemble
from assistant.rewriting.candidates.search import Search
from assistant.rewriting.engine import Engine
from assistant.rewriting.rewriter import Rewriter
from assistant.text.segments.document import split
from assistant.text.segments.segment import Segment
from assistant.text.words.lexicon import expand
from assistant.userdata.options import Options


def greedy(rewriter: Rewriter, segment: Segment) -> SegmentResult:
    drafts = Search(rewriter.runtime, rewriter.prompt, expand(segment.masked)).write(1)
    output = segment.restore(drafts[0].text) if drafts else segment.source
    return SegmentResult(segment.start, segment.end, segment.source, (), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", choices=BASES, default="best")
    arguments = parser.parse_args()

    engine, options = Engine(), Options(model=arguments.model)
    ensure(engine.store, engine.needs(options))
    rewriter = engine.rewriter(options)
    for case in read_rows(arguments.cases):
        segments = [greedy(rewriter, segment) for segment in split(case["text"])]
        print(json.dumps(assemble(case["text"], segments).to_json()), flush=True)


if __name__ == "__main__":
    main()
