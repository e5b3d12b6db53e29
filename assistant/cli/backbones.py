"""`inkshift styles rebuild`."""

import argparse
import shlex
from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING

from assistant.cli.arguments import Commands, add_command
from assistant.cli.models import announce, ensure, open_store
from assistant.cli.output import tell, warn
from assistant.cli.progress import Reporter, show
from assistant.errors import InputError
from assistant.models.added import Backbone, find_backbone, is_backbone
from assistant.models.backbones.choosing import NewModel, look_up
from assistant.models.hub import Hub
from assistant.models.manifest import Need, for_training
from assistant.models.store import ModelStore
from assistant.results import Progress
from assistant.styles.pool import Style, find_style, styles
from assistant.training.reports import device_in_words
from assistant.userdata.options import DEVICES
from assistant.userdata.preferences.store import stored_options

if TYPE_CHECKING:
    from assistant.training.rebuilding import Rebuilt


def register(actions: Commands) -> None:
    parser = add_command(actions, "rebuild", _run, "train the shipped styles for another model")
    parser.add_argument(
        "--model",
        required=True,
        metavar="NAME_OR_FOLDER",
        help="a causal or encoder-decoder transformers model, such as openai-community/gpt2",
    )
    parser.add_argument(
        "--styles", nargs="+", metavar="S", help="default: all. The others start from formal"
    )
    parser.add_argument(
        "--steps", type=int, metavar="N", help="the most for each style; default: all its pairs"
    )
    parser.add_argument("--device", choices=DEVICES, help="in place of your preference")


def _run(args: argparse.Namespace) -> int:
    from assistant.training.memory import memory_notes
    from assistant.training.schedule import training_memory
    from assistant.userdata.preferences.device import training_device

    if args.steps is not None and args.steps < 1:
        raise InputError(f"--steps must be 1 or more, not {args.steps}")
    wanted, formal = _shipped(args.styles), find_style("formal")
    options = stored_options(warn)
    device, store = training_device(args.device or options.device), open_store()
    backbone, agreed = _backbone(args.model, store)
    base, needs = backbone.name, for_training(backbone.name)

    from assistant.training.rebuilding import jobs_for, rebuild

    notes = memory_notes(base, device, training_memory(backbone.parameters))
    if agreed:
        show(store.install(needs))
    ensure(store, needs)
    if jobs := jobs_for(base, formal, wanted, args.steps):
        listed = ", ".join(f"{job.style.name} ({job.built.steps} steps)" for job in jobs)
        tell(f"Training {listed} for {backbone.label}, on {device_in_words(device)}.", *notes)
        _follow(rebuild(base, store.folder(needs[0]), formal, jobs, device))
    else:
        print("These styles have been trained for this model already.")
    print(f"To use it: inkshift rewrite --model {shlex.quote(backbone.origin)}")
    return 0


def _follow(reports: "Generator[Progress | Rebuilt, None, None]") -> None:
    try:
        with closing(reports), Reporter() as reporter:
            for report in reports:
                reporter.report(report)
                if not isinstance(report, Progress):
                    print(_outcome(report), flush=True)
    except KeyboardInterrupt:
        tell("Training has stopped. Run the same command again to resume it.")
        raise


def _shipped(typed: list[str] | None) -> list[Style]:
    if typed is None:
        return [style for style in styles().values() if style.shipped]
    wanted = dict.fromkeys(find_style(name) for each in typed for name in each.split(",") if name)
    for style in wanted:
        if not style.shipped:
            raise InputError(
                f"{style.name} is a style of yours; train it for another model "
                "with `inkshift styles retrain NAME --model NAME_OR_FOLDER`"
            )
    return list(wanted)


def _backbone(typed: str, store: ModelStore) -> tuple[Backbone, bool]:
    """The model, and whether the user has just agreed to its download."""
    found = show(look_up(typed))
    if not isinstance(found, NewModel):
        if not is_backbone(found):
            raise InputError(f"the styles for {found} come with Inkshift; give another model")
        return find_backbone(found), False
    if found.folder:
        from assistant.models.backbones.adding import add_folder

        return show(add_folder(found.folder)), False
    from assistant.models.backbones.published import look_on_hub

    hub = Hub.from_environment()
    model = look_on_hub(hub, typed)
    foreseen = ModelStore(store.root, {model.name: model}, hub)
    announce(foreseen, foreseen.plan([Need(model.name, converted=False)]))

    from assistant.models.backbones.adding import add_published

    return show(add_published(hub, model, store.root)), True


def _outcome(rebuilt: "Rebuilt") -> str:
    return (
        f"Trained {rebuilt.style} in {rebuilt.steps} steps. On pairs that were held back, "
        f"the loss went from {rebuilt.loss_before:.2f} to {rebuilt.loss_after:.2f}."
    )
