"""Train on 40 choices of a scripted writer, then look for their habit in unseen cases.

The choices are shipped pairs as the writer would edit them: 30 that they change and 10 that they
accept. A habit applies to a case if they would have edited its rewrite before training. A case
contradicts the habit if its own reference, so edited, fails it, or if it bans a word of its text
that the writer keeps. A stopped run goes on.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from measure_cases import faults
from rows import read_rows
from style_corpus import training_pairs
from writers import WRITERS, Writer

from assistant.models.manifest import BASES
from assistant.results import Candidate, SegmentResult, assemble
from assistant.rewriting.engine import Engine
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options

_EDITED, _ACCEPTED = 30, 10


def choices_of(writer: Writer) -> list[Choice]:
    choices = [
        Choice("formal", p.source, writer.edit(p.target), None, (Candidate(p.target, 0, 1, 1),), 0)
        for p in training_pairs("formal")
    ]
    edited, accepted = ([c for c in choices if c.edited == wanted] for wanted in (True, False))
    return edited[:_EDITED] + accepted[:_ACCEPTED]


def contradicts(case: Any, writer: Writer) -> bool:
    kept = " ".join(filter(writer.keeps, re.findall(r"[\w'’]+", case["text"])))
    return any(faults(case, writer.edit(case["reference"]))) or bool(faults(case, kept)[1])


def trained(base: str, report: Path) -> Any:
    """What `inkshift train` reports, with its time and peak memory."""
    if not report.exists():
        command = [sys.executable, "-m", "assistant", "train", "--model", base, "--json"]
        started = time.monotonic()
        with report.with_suffix(".part").open("w+b") as output:
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
            if status:
                sys.exit("training failed")
            output.seek(0)
            cost = {"seconds": time.monotonic() - started, "peak_gb": usage.ru_maxrss * 1024 / 1e9}
            report.write_text(json.dumps({**json.load(output), **cost}), "utf-8")
    return json.loads(report.read_text("utf-8"))


def outputs(base: str, cases: list[Any], log: Path) -> list[str]:
    engine = Engine()
    log.touch()
    for case in cases[len(read_rows(log)) :]:
        steps = engine.rewrite(case["text"], Options(model=base))
        result = assemble(case["text"], (s for s in steps if isinstance(s, SegmentResult)))
        with log.open("a", encoding="utf-8") as file:
            print(json.dumps(result.to_json()), file=file)
    return [row["output"] for row in read_rows(log)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("cases", type=Path, help="rows of text, reference, keep and drop")
    parser.add_argument("--writers", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--work", type=Path, default=Path("build"))
    options = parser.parse_args()
    base, cases = options.base, read_rows(options.cases)

    def move_home(name: str) -> Path:
        home: Path = options.work / f"{name}-{base}"
        home.mkdir(parents=True, exist_ok=True)
        os.environ["INKSHIFT_HOME"] = str(home)
        return home

    before = outputs(base, cases, move_home("nobody") / "results.jsonl")
    for name in options.writers:
        writer, home = WRITERS[name], move_home(name)
        if not ChoiceStore().all():
            ChoiceStore().add(*choices_of(writer))
        report = trained(base, home / "report.json")
        after = outputs(base, cases, home / "results.jsonl")
        rows = list(zip(cases, before, after, strict=True))
        shown = [writer.shows(new, old) for _, old, new in rows if writer.edit(old) != old]
        fair = [row for row in rows if not contradicts(row[0], writer)]
        old_rate = fmean(not any(faults(case, old)) for case, old, _ in fair)
        new_rate = fmean(not any(faults(case, new)) for case, _, new in fair)
        print(
            f"{name}: version {report['version']}; habit in {sum(shown)} of {len(shown)}; "
            f"{old_rate:.1%} then {new_rate:.1%} of {len(fair)} pass; "
            f"{report['seconds']:.0f} s, {report['peak_gb']:.1f} GB",
            flush=True,
        )


if __name__ == "__main__":
    main()
