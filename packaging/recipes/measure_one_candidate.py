"""One candidate from `best` beside transformers' greedy one, timed as `inkshift bench` does.

CASES has rows of text, reference, keep and drop. Only those that are one segment are taken.
"""

import argparse
from pathlib import Path

from rows import read_rows

from assistant.cli.models import ensure, open_store
from assistant.evaluation.bench.cases import Case
from assistant.evaluation.bench.specs import system_specs
from assistant.evaluation.bench.timing import time_systems
from assistant.models.manifest import for_rewriting, for_training
from assistant.text.segments.document import split
from assistant.userdata.options import Options
from assistant.work import finish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--count", type=int, default=40, help="cases, evenly spread")
    arguments = parser.parse_args()

    rows = [row for row in read_rows(arguments.cases) if row["text"] != row["reference"]]
    rows = [row for row in rows if len(split(row["text"])) == 1]
    count = min(arguments.count, len(rows))
    spread = (rows[index * len(rows) // count] for index in range(count))
    cases = [Case(row["text"], row["reference"], row["keep"], row["drop"]) for row in spread]

    store, options = open_store(), Options(model="best", candidates=1, runtime="onnx", device="cpu")
    ensure(store, for_rewriting("best", "onnx", options.preservation) + for_training("best"))
    ours, *_, peer = finish(system_specs(store, options, ["transformers"]))
    report = finish(time_systems([ours, peer], cases))
    for name, system in report.systems.items():
        passed = sum(answer.passes for answer in system.answers)
        print(f"{name}: median {system.median_seconds:.2f} s; {passed} of {count} pass")
    print(f"ratio: {report.ratios['transformers']:.3f}")


if __name__ == "__main__":
    main()
