"""`inkshift score`."""

import argparse

from assistant.cli.arguments import Commands, add_command, add_scores
from assistant.cli.lines import read_requests, write_json
from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.userdata.options import Options


def register(commands: Commands) -> None:
    summary = "score formality, and how well a text keeps the meaning of its source"
    parser = add_command(commands, "score", _score, summary)
    parser.add_argument(
        "--jsonl", action="store_true", required=True, help='read {"text", "source"?} lines'
    )
    add_scores(parser)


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
