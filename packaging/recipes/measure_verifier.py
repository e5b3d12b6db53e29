"""How often the checks and the verifier together warn of a wrong rewrite, and of a right one.

    python packaging/recipes/measure_verifier.py DATA [PAIRS ...]

It measures the held-out twins, paraphrases and drafts, and each file of PAIRS, whose lines have a
`source`, a `right` and a `wrong` rewrite, and the `kind` of the fault.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from rows import read_rows
from verifier_examples import Example, Examples

from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.rewriting.engine import Engine
from assistant.rewriting.ranking.order import is_trusted, passes
from assistant.rewriting.ranking.policy import StylePolicy
from assistant.rewriting.verification import grammar_warnings, rechecked
from assistant.text.words.line import Line
from assistant.userdata.options import Options

_SHOWN_AS_SAME = 0.9


def share(flags: list[bool]) -> str:
    return f"{fmean(flags):.1%} of {len(flags)}" if flags else "none"


def report(name: str, examples: list[Example], engine: Engine) -> None:
    scorer = engine.scorer(Options(), StylePolicy())
    flagged, failed, by_kind = defaultdict(list), defaultdict(list), defaultdict(list)
    right_if_same = []
    started = time.process_time()
    for example in examples:
        policy = StylePolicy(may_change=example.may_change)
        found = rechecked(example.source, example.rewrite or "", scorer, policy)
        flagged[bool(example.fault)].append(not is_trusted(found))
        failed[bool(example.fault)].append(not passes(found))
        by_kind[example.fault].append(not is_trusted(found))
        if found.preservation >= _SHOWN_AS_SAME:
            right_if_same.append(not example.fault)
    print(f"{name}, at {(time.process_time() - started) / len(examples) * 1000:.0f} ms each")
    for label, is_wrong in (("wrong", True), ("right", False)):
        print(f"  {label}: {share(flagged[is_wrong])} flagged, {share(failed[is_wrong])} fail")
    print(f"  right, of those shown at {_SHOWN_AS_SAME:.0%} or more: {share(right_if_same)}")
    print("  " + "; ".join(f"{kind} {share(by_kind[kind])}" for kind in sorted(by_kind) if kind))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the public sets")
    parser.add_argument("pairs", type=Path, nargs="*")
    arguments = parser.parse_args()
    engine, held_out = Engine(), Examples(arguments.data, dev=True)
    ensure(engine.store, for_scoring("entailment"))

    sets = {
        "twins": held_out.twins("twins"),
        "paraphrases": held_out.paraphrases() + held_out.twins("thread_twins"),
        "drafts": held_out.drafts(),
        "graded drafts": held_out.drafts("graded_drafts"),
    }
    for name, groups in sets.items():
        report(name, [example for group in groups for example in group], engine)
    for file in arguments.pairs:
        examples = [
            Example(row["source"], row[side], row["kind"] if side == "wrong" else "")
            for row in read_rows(file)
            for side in ("right", "wrong")
        ]
        report(file.name, examples, engine)

    sentences = [example for group in held_out.grammar(400) for example in group]
    for label, fault in (("with a mistake", "grammar"), ("without", "")):
        lines = [Line(each.source) for each in sentences if each.fault == fault]
        warned = [bool(grammar_warnings(line, engine.verifier)) for line in lines]
        print(f"sentences {label}: {share(warned)} flagged")


if __name__ == "__main__":
    main()
