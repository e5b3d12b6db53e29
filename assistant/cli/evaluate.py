"""`inkshift eval`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.arguments import Commands, add_command, add_options, chosen_options
from assistant.cli.lines import write_json
from assistant.cli.models import ensure
from assistant.cli.output import format_table, warn
from assistant.cli.progress import show
from assistant.errors import InputError
from assistant.saving import Destination, FileKind

if TYPE_CHECKING:
    from assistant.evaluation.outcome import Evaluation

DEFAULT_LIMIT = 1000  # texts

_REPORT = FileKind("the report", (".html", ".htm"), rb"<!DOCTYPE html>.*<title>[^<]*Inkshift")


def register(commands: Commands) -> None:
    summary = "measure a style on pairs, beside copying the input"
    parser = add_command(commands, "eval", _run, summary)
    parser.add_argument(
        "pairs",
        type=Path,
        metavar="PAIRS",
        help="texts with one or more references each: JSONL, CSV, TSV, xlsx, or a GYAFC folder",
    )
    parser.add_argument(
        "--limit",
        type=int,
        default=DEFAULT_LIMIT,
        metavar="N",
        help="rewrite a fixed random sample of at most N texts (default: %(default)s)",
    )
    parser.add_argument(
        "-o", "--report", type=Path, metavar="OUT.html", help="also save a report with charts"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_options(parser)


def _run(args: argparse.Namespace) -> int:
    # Imported step by step, so that other commands and bad input do not wait for them.
    from assistant.text.examples.references import read_cases

    chosen = chosen_options(args)
    # The glossary and a preferred spelling would count against the references.
    options = replace(chosen.plain(), style=chosen.style, spelling=args.spelling or "auto")
    if args.limit < 1:
        raise InputError(f"--limit must be at least 1, not {args.limit}")
    cases = read_cases(args.pairs)
    destination = Destination(args.report, _REPORT) if args.report else None
    if args.report and args.report.exists() and args.report.samefile(args.pairs):
        raise InputError(f"the report would replace {args.pairs}; give it another name")

    from assistant.evaluation.evaluating import classifier_for, evaluate
    from assistant.rewriting.engine import Engine

    engine = Engine()
    needs, classifier = engine.needs(options), classifier_for(cases)
    ensure(engine.store, needs)
    evaluation = show(evaluate(engine, options, cases, classifier, args.limit))
    # Printed first, so that a full disk does not cost the figures.
    if args.json:
        write_json(evaluation.to_json())
    else:
        print(_table(evaluation), flush=True)
    if destination:
        from assistant.evaluation.report import report

        if saved_beside := destination.save(report(evaluation, engine.formality).encode()):
            warn(saved_beside)
    return 0


def _table(evaluation: "Evaluation") -> str:
    from assistant.evaluation.outcome import LABELS

    rows = [("", "Inkshift", "Copy")]
    rows += [(LABELS[name], ours, copied) for name, ours, copied in evaluation.cells()]
    table = format_table(rows, gap="   ")
    heading = f"{evaluation.heading}, with 95% intervals"
    return "\n".join([heading, "", table, "", evaluation.about_classifier, *evaluation.notes])
