"""`inkshift styles create` and `inkshift styles retrain`."""

import argparse
import shlex
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from assistant.cli.arguments import MODEL_HELP, Commands, add_command, chosen_base
from assistant.cli.lines import write_json
from assistant.cli.models import ensure
from assistant.cli.output import format_examples, tell, warn
from assistant.cli.progress import Reporter
from assistant.training.creation.spec import MAX_EXAMPLES, MIN_EXAMPLES, StyleSpec
from assistant.training.reports import Created, MergePreview, MergeWeights, in_words
from assistant.userdata.preferences.store import stored_options

_WORTH_NAMING = 0.005  # of the merge; less would be shown as 0%


def register(actions: Commands) -> None:
    parser = add_command(actions, "create", _run, "make a style from examples")
    parser.set_defaults(retrains=False)
    parser.add_argument("name", metavar="NAME")
    examples = parser.add_mutually_exclusive_group(required=True)
    examples.add_argument(
        "--pairs",
        type=Path,
        metavar="F",
        help=f"{MIN_EXAMPLES} or more texts, before and after: JSONL, CSV, TSV, xlsx or GYAFC",
    )
    examples.add_argument(
        "--samples",
        type=Path,
        metavar="F",
        help=f"{MIN_EXAMPLES} or more sentences of someone's writing",
    )
    parser.add_argument("--model", metavar="M", help=MODEL_HELP)
    parser.add_argument("--description", default="", metavar="TEXT", help="a line for its card")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")

    summary = "train a style of yours for another model too, from its stored pairs"
    parser = add_command(actions, "retrain", _run, summary)
    parser.set_defaults(retrains=True)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--model", metavar="M", help=MODEL_HELP)
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def _run(args: argparse.Namespace) -> int:
    # Imported only now, so that other commands do not wait for them.
    from assistant.training.creation.plan import plan_creation

    options = stored_options(warn)
    base = chosen_base(args.model) or options.model
    creation = plan_creation(_spec(args), replace(options, model=base))

    from assistant.rewriting.engine import Engine
    from assistant.training.creation.making import make_style

    engine, estimate = Engine(), creation.estimate
    ensure(engine.store, engine.training_needs(creation.options))
    tell(
        f"Making {creation.name} for the {creation.options.model} model from {estimate.examples:,} "
        f"examples takes {in_words(estimate.seconds)}.",
        *estimate.notes,
    )
    weights: dict[str, float] = {}
    with closing(make_style(engine, creation)) as reports, Reporter() as reporter:
        for report in reports:
            reporter.report(report)
            match report:
                case MergeWeights():
                    weights = dict(report.weights)
                    shares = (f"{n} {w:.0%}" for n, w in report.weights if w >= _WORTH_NAMING)
                    tell(f"It draws on {', '.join(shares)}.")
                case MergePreview(trials):
                    tell("From that mix alone, before training:", format_examples(trials))
                case Created() if args.json:
                    write_json({**asdict(report), "drawn_on": weights, "notes": estimate.notes})
                case Created():
                    print(_outcome(report))
    return 0


def _spec(args: argparse.Namespace) -> StyleSpec:
    from assistant.styles.installing import require_free
    from assistant.text.examples.gyafc import gyafc_pairs, is_gyafc
    from assistant.text.examples.pairs import read_pairs
    from assistant.text.examples.samples import read_samples

    if args.retrains:
        return StyleSpec(args.name, retrains=True)
    spec = StyleSpec(require_free(args.name), args.description)
    if args.samples:
        return replace(spec, samples=tuple(read_samples(args.samples)))
    path = args.pairs
    pairs = gyafc_pairs(path, MAX_EXAMPLES) if is_gyafc(path) else read_pairs(path)
    return replace(spec, pairs=tuple((pair.source, pair.target) for pair in pairs))


def _outcome(created: Created) -> str:
    advice = "" if created.loss_after < created.loss_before else " More examples should help."
    return (
        f"Made {created.name} from {created.trained_on:,} examples. On {created.held_back} more "
        f"that were held back, the loss went from {created.loss_before:.2f} to "
        f"{created.loss_after:.2f} (lower is closer to yours).{advice}\n"
        f"{format_examples(created.trials)}\n"
        f"To use it: inkshift rewrite --style {shlex.quote(created.name)}"
    )
