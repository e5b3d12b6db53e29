"""`inkshift train`: fine-tune a style on the user's choices, and see or undo what it learned."""

import argparse
from contextlib import closing
from dataclasses import asdict, replace

from assistant.cli.arguments import MODEL_HELP, Commands, add_command, chosen_base
from assistant.cli.lines import write_json
from assistant.cli.models import ensure
from assistant.cli.output import format_examples, format_table, tell, warn
from assistant.cli.progress import Reporter
from assistant.models.disk import format_size
from assistant.models.manifest import fallback_base
from assistant.results import Fallback
from assistant.styles.pool import Style, parse_blend
from assistant.training.reports import (
    RESUMES,
    TuningEstimate,
    TuningOutcome,
    date_of,
    device_in_words,
    in_words,
    outcome_of,
)
from assistant.userdata.options import DEVICES, Options
from assistant.userdata.preferences.store import stored_options


def register(commands: Commands) -> None:
    parser = add_command(commands, "train", _run, "train a style on the rewrites you have chosen")
    parser.add_argument("--style", default=Options.style, metavar="S", help="default: %(default)s")
    parser.add_argument("--model", metavar="M", help=MODEL_HELP)
    parser.add_argument("--device", choices=DEVICES, help="in place of your preference")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--rollback", action="store_true", help="go back to the version before the one in use"
    )
    instead.add_argument("--versions", action="store_true", help="list the learned versions")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def _run(args: argparse.Namespace) -> int:
    style, _ = max(parse_blend(args.style), key=lambda part: part[1])
    options = stored_options(warn)
    lacks_it = style.bases and options.model not in style.bases
    base = chosen_base(args.model) or (fallback_base(style.bases) if lacks_it else options.model)
    style.require_base(base)
    if args.versions:
        _list_versions(style, base, args.json)
    elif args.rollback:
        _roll_back(style, base, args.json)
    else:
        device = args.device or options.device
        _train(replace(options, style=style.name, model=base, device=device), args.json)
    return 0


def _train(options: Options, as_json: bool) -> None:
    # Imported only now, so that other commands do not wait for them.
    from assistant.training.learning.plan import plan_for

    training_plan = plan_for(options)

    from assistant.rewriting.engine import Engine
    from assistant.training.learning.tuning import tune
    from assistant.workers.priority import lower_priority

    engine, estimate = Engine(), training_plan.estimate
    ensure(engine.store, engine.training_needs(training_plan.options))
    tell(*_describe_estimate(estimate))
    if estimate.device == "cpu":
        lower_priority()
    notes = list(estimate.notes)
    outcome: TuningOutcome | None = None
    try:
        with closing(tune(engine, training_plan)) as reports, Reporter() as reporter:
            for report in reports:
                reporter.report(report)
                match report:
                    case Fallback(message):
                        notes.append(message)
                        lower_priority()  # The CPU may be taking over from the GPU.
                    case TuningOutcome():
                        outcome = report
    except KeyboardInterrupt:
        if outcome is None:
            tell("Training has stopped. Run the same command again to resume it.")
            raise
    assert outcome
    if as_json:
        write_json({**asdict(outcome), "notes": notes})
    else:
        print(_report(outcome))


def _describe_estimate(estimate: TuningEstimate) -> list[str]:
    plan = (
        f"Training {estimate.style} for the {estimate.base} model on {estimate.choices:,} choices "
        f"takes {in_words(estimate.seconds)} on {device_in_words(estimate.device)}, "
        f"and about {format_size(estimate.memory)} of memory."
    )
    return [plan, *([RESUMES] if estimate.resumes else []), *estimate.notes]


def _report(outcome: TuningOutcome) -> str:
    return (
        f"{outcome_of(outcome, outcome.style)}. {outcome.reason}\n"
        f"It trained on {outcome.trained_on:,} choices. On {outcome.held_back:,} more that were "
        f"held back, the loss went from {outcome.loss_before:.2f} to {outcome.loss_after:.2f} "
        "(lower is closer to yours).\n"
        f"Fact checks passed: {outcome.facts_before} of {outcome.facts} before, "
        f"{outcome.facts_after} after.\n{format_examples(outcome.trials)}"
    ).rstrip("\n")


def _roll_back(style: Style, base: str, as_json: bool) -> None:
    from assistant.styles.versions import roll_back

    version = roll_back(style, base)
    if as_json:
        write_json({"style": style.name, "base": base, "version": version and version.number})
    else:
        now = f"version {version.number}" if version else "the style as it came"
        print(f"Rolled {style.name} back to {now}, for the {base} model.")


def _list_versions(style: Style, base: str, as_json: bool) -> None:
    from assistant.styles.versions import history

    known = history(style, base)
    if as_json:
        write_json([{**asdict(each), "in_use": each == known.active} for each in known.versions])
        return
    rows = [("VERSION", "TRAINED", "CHOICES", "LOSS BEFORE", "LOSS AFTER", "")]
    rows.append(("as it came", "", "", "", "", "" if known.active else "in use"))
    for each in known.versions:
        losses = f"{each.loss_before:.2f}", f"{each.loss_after:.2f}"
        mark = "in use" if each == known.active else ""
        rows.append((str(each.number), date_of(each.time), f"{each.choices:,}", *losses, mark))
    print(format_table(rows))
