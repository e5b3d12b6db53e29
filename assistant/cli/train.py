"""`inkshift train`: fine-tune a style on the user's choices, and see or undo what it learned."""

import argparse
from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from assistant.cli.backbones import MODEL_HELP, chosen_base
from assistant.cli.lines import write_json
from assistant.cli.models import ensure
from assistant.cli.progress import Reporter
from assistant.cli.telling import shown, tell
from assistant.models.disk import format_size
from assistant.models.manifest import fallback_base
from assistant.results import Progress
from assistant.styles.pool import Style, parse_blend
from assistant.training.creation.reports import in_words
from assistant.training.learning.reports import Adjusted, Forecast, Verdict
from assistant.training.learning.wording import RESUMES, date_of, device_in_words, outcome_of
from assistant.userdata.options import DEVICES, Options
from assistant.userdata.preferences.store import stored_options


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    summary = "train a style on the rewrites you have chosen"
    parser = commands.add_parser("train", help=summary, description=summary)
    parser.add_argument("--style", default=Options.style, metavar="S", help="default: %(default)s")
    parser.add_argument("--model", metavar="M", help=MODEL_HELP)
    parser.add_argument("--device", choices=DEVICES, help="in place of your preference")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--rollback", action="store_true", help="go back to the version before the one in use"
    )
    instead.add_argument("--versions", action="store_true", help="list the learned versions")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    style, _ = max(parse_blend(args.style), key=lambda part: part[1])
    options = stored_options(lambda message: tell(f"warning: {message}"))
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
    from assistant.training.learning.tuning import needs, tune
    from assistant.workers.priority import give_way

    engine, forecast = Engine(), training_plan.forecast
    ensure(engine.store, needs(engine, training_plan))
    tell(*_foretold(forecast))
    if forecast.device == "cpu":
        give_way()
    notes = list(forecast.notes)
    verdict: Verdict | None = None
    try:
        with closing(tune(engine, training_plan)) as reports, Reporter() as reporter:
            for report in reports:
                match report:
                    case Progress():
                        reporter.report(report)
                    case Adjusted(message):
                        reporter.clear()
                        tell(message)
                        notes.append(message)
                        give_way()  # The GPU is short of memory, so the CPU may be taking over.
                    case Verdict():
                        verdict = report
    except KeyboardInterrupt:
        if verdict is None:
            tell("Training has stopped. Run the same command again to resume it.")
            raise
    assert verdict
    if as_json:
        write_json({**asdict(verdict), "notes": notes})
    else:
        print(_report(verdict))


def _foretold(forecast: Forecast) -> list[str]:
    plan = (
        f"Training {forecast.style} for the {forecast.base} model on {forecast.choices:,} choices "
        f"takes {in_words(forecast.seconds)} on {device_in_words(forecast.device)}, "
        f"and about {format_size(forecast.memory)} of memory."
    )
    return [plan, *([RESUMES] if forecast.resumes else []), *forecast.notes]


def _report(verdict: Verdict) -> str:
    return (
        f"{outcome_of(verdict, verdict.style)}. {verdict.reason}\n"
        f"It trained on {verdict.trained_on:,} choices. On {verdict.held_back:,} more that were "
        f"held back, the loss went from {verdict.loss_before:.2f} to {verdict.loss_after:.2f} "
        "(lower is closer to yours).\n"
        f"Fact checks passed: {verdict.facts_before} of {verdict.facts} before, "
        f"{verdict.facts_after} after.\n{shown(verdict.trials)}"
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
