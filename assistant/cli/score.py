"""`inkshift score`."""

import argparse
from typing import Any

from assistant.cli.lines import read_requests, write_json
from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.userdata.options import FORMALITY_SCORES, PRESERVATION_SCORES, Options


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    summary = "score formality, and how well a text keeps the meaning of its source"
    parser = commands.add_parser("score", help=summary, description=summary)
    parser.add_argument(
        "--jsonl", action="store_true", required=True, help='read {"text", "source"?} lines'
    )
    add_preservation(parser)
    add_formality(parser)
    parser.set_defaults(run=_score)


def add_preservation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preservation",
        choices=PRESERVATION_SCORES,
        default=Options.preservation,
        help="how meaning is compared (default: %(default)s)",
    )


def add_formality(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--formality",
        choices=FORMALITY_SCORES,
        default=Options.formality,
        help="how formality is scored (default: %(default)s)",
    )


def _score(args: argparse.Namespace) -> int:
    from assistant.rewriting.engine import Engine

    engine = Engine()
    engine.universal.require(Options(preservation=args.preservation, formality=args.formality))
    for request in read_requests("source"):
        scores = {"formality": engine.formality_by(args.formality)(request["text"])}
        if "source" in request:
            ensure(engine.store, for_scoring(args.preservation))
            preservation = engine.preservation(args.preservation)
            scores["preservation"] = preservation(request["source"], request["text"])
        write_json(scores)
    return 0
