"""FormalStyler as published: write several candidates, and take the best overall. No checks."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from run_store import Spec, digest, parser_for, positive
from style_corpus import CORPUS, TEST_FILE

from assistant.cli.arguments import add_options, chosen_options
from assistant.results import SegmentResult, assemble
from assistant.rewriting.candidates.search import Search
from assistant.rewriting.rewriter import Rewriter
from assistant.styles.pool import find_style
from assistant.text.examples.references import read_cases
from assistant.text.segments.document import split
from assistant.text.words.lexicon import expand
from assistant.userdata.options import Options


def ranking_parser(description: str | None, texts: int) -> argparse.ArgumentParser:
    parser = parser_for(description)
    parser.add_argument(
        "--pairs",
        type=Path,
        default=CORPUS / "formal" / TEST_FILE,
        help="anything that `inkshift eval` reads, of which the informal side is used",
    )
    parser.add_argument("--texts", type=positive, default=texts, help="spread evenly over them")
    return parser


def sources_for(arguments: argparse.Namespace) -> list[str]:
    cases = read_cases(arguments.pairs)
    count = min(arguments.texts, len(cases))
    return [cases[place * len(cases) // count].source for place in range(count)]


def options_for(base: str, candidates: int) -> Options:
    """`base` is read as `inkshift rewrite --model` reads it."""
    parser = argparse.ArgumentParser()
    add_options(parser)
    typed = parser.parse_args(["--style=formal", f"--model={base}", "-n", str(candidates)])
    return chosen_options(typed).plain()


def spec_of(measured: str, options: Options, sources: Sequence[str]) -> Spec:
    adapter = find_style(options.style).adapter_file(options.model)
    return {
        "measured": measured,
        "base": options.model,
        "candidates": options.candidates,
        "texts": len(sources),
        "sources": digest(f"{source}\n".encode() for source in sources),
        "weights": digest([adapter.read_bytes()]),
    }


def best_overall(rewriter: Rewriter, text: str, count: int) -> str:
    results = []
    for segment in split(text):
        search = Search(rewriter.runtime, rewriter.prompt, expand(segment.masked))
        drafts = search.write(1) + search.write(count - 1)
        scored = [
            rewriter.scorer.candidate(segment.source, segment.restore(draft.text))
            for draft in drafts
        ]
        output = max(scored, key=lambda each: each.overall).text if scored else segment.source
        results.append(SegmentResult(segment.start, segment.end, segment.source, (), output))
    return assemble(text, results).output
