"""What each part of rewriting is worth, on cases with `keep` and `drop` patterns.

The variants of a sentence share the base's work, so all of them cost little more than one.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from measure_cases import faults
from rows import read_rows

from assistant.results import SegmentResult, assemble
from assistant.rewriting import rewriter as rewriter_module
from assistant.rewriting.candidates.lookahead import Lookahead
from assistant.rewriting.candidates.search import Search
from assistant.rewriting.engine import Engine
from assistant.rewriting.scores.verifier import Verdict, Verifier
from assistant.text.segments.document import split
from assistant.userdata.options import Options


@contextmanager
def without_shortcuts() -> Iterator[None]:
    with (
        patch.object(rewriter_module, "is_plainly_formal", return_value=False),
        patch.object(Search, "_rejoined", lambda _, path: path),
    ):
        yield


@contextmanager
def without_verifier() -> Iterator[None]:
    """The rules still check figures, dates and names."""
    with (
        patch.object(rewriter_module, "is_plainly_formal", return_value=False),
        patch.object(Verifier, "meaning", return_value=Verdict(1.0)),
        patch.object(Verifier, "grammar", return_value=Verdict(1.0)),
    ):
        yield


VARIANTS: dict[str, tuple[int, Callable[[], AbstractContextManager[None]]]] = {
    "one candidate": (1, nullcontext),
    "four candidates": (4, nullcontext),
    "four, without shortcuts": (4, without_shortcuts),
    "four, without the verifier": (4, without_verifier),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", default="best")
    parser.add_argument("--show", action="store_true", help="print each failure")
    options = parser.parse_args()

    rewriter, cases = Engine().rewriter(Options(model=options.model)), read_rows(options.cases)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        shared = replace(rewriter, lookahead=Lookahead(rewriter.runtime, rewriter.prompt.preamble))
        for name, (count, variant) in VARIANTS.items():
            with variant():
                segments: list[SegmentResult] = [
                    shared.rewrite(segment, count) for segment in split(case["text"])
                ]
            output = assemble(case["text"], segments).output
            kinds = [warning.kind for segment in segments for warning in segment.warnings]
            lost, left = faults(case, output)
            counts[name].update(
                passed=not (lost or left), silent=bool(lost) and not kinds, kept="kept" in kinds
            )
            if options.show and (lost or left):
                print(f"{name}: {case['text']!r}\n  {output!r} {lost} {left} {kinds}", flush=True)
    for name, found in counts.items():
        print(f"{name}: of {len(cases)},", *(f"{what} {int(n)}" for what, n in found.items()))


if __name__ == "__main__":
    main()
