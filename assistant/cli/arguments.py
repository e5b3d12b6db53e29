"""What several commands' arguments have in common."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from assistant.cli.output import warn
from assistant.cli.progress import show
from assistant.models.backbones.choosing import base_for
from assistant.models.manifest import BASES
from assistant.userdata.options import (
    DEVICES,
    FORMALITY_SCORES,
    MAX_CANDIDATES,
    PRESERVATION_SCORES,
    RUNTIMES,
    SPELLINGS,
    Options,
)
from assistant.userdata.preferences.overriding import overridden
from assistant.userdata.preferences.store import stored_options

Commands: TypeAlias = "argparse._SubParsersAction[Any]"

MODEL_HELP = f"{', '.join(BASES)}, or a Hub name or folder that `styles rebuild` has been run for"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int], summary: str
) -> argparse.ArgumentParser:
    """`run` returns the exit status."""
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    return parser


def add_options(parser: argparse.ArgumentParser) -> None:
    """The flags that `chosen_options` reads."""
    saved = parser.add_argument_group("in place of your preferences")
    saved.add_argument(
        "--style", metavar="S[:W],…", help="such as formal, or formal:0.7,concise:0.3"
    )
    saved.add_argument("--model", metavar="M", help=MODEL_HELP)
    saved.add_argument(
        "-n",
        type=int,
        dest="candidates",
        metavar="N",
        help=f"candidates a sentence, 1 to {MAX_CANDIDATES}",
    )
    saved.add_argument("--spelling", choices=SPELLINGS, help="auto follows the text's own")
    saved.add_argument("--device", choices=DEVICES)
    parser.add_argument(
        "--runtime",
        choices=RUNTIMES,
        default=Options.runtime,
        help="auto takes torch on an NVIDIA GPU, and else the quantised onnx",
    )
    add_scores(parser)


def add_scores(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preservation",
        choices=PRESERVATION_SCORES,
        default=Options.preservation,
        help="how meaning is compared (default: %(default)s)",
    )
    parser.add_argument(
        "--formality",
        choices=FORMALITY_SCORES,
        default=Options.formality,
        help="how formality is scored (default: %(default)s)",
    )


def chosen_options(args: argparse.Namespace) -> Options:
    names = ("style", "model", "candidates", "spelling", "device", "runtime", "preservation")
    given = {name: getattr(args, name) for name in names} | {"model": chosen_base(args.model)}
    return overridden(replace(stored_options(warn), formality=args.formality), **given)


def chosen_base(typed: str | None) -> str | None:
    return None if typed is None else show(base_for(typed))
