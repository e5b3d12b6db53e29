"""`inkshift score`."""

import argparse

from assistant.cli.arguments import Commands, add_command, add_scores
from assistant.cli.lines import read_requests, write_json
from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.results import Score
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
    options = Options(preservation=args.preservation, formality=args.formality)
    engine.universal.require(options)
    for request in read_requests("source"):
        if "source" in request:
            ensure(engine.store, for_scoring(options.preservation))
            found = engine.recheck(request["source"], request["text"], options)
            score = Score(found.formality, found.preservation, found.warnings)
        else:
            score = Score(engine.formality_by(options.formality)(request["text"]))
        write_json(score.to_json())
    return 0
