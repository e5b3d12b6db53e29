"""`inkshift rewrite`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.cli.lines import read_requests, write_json
from assistant.cli.models import ensure
from assistant.cli.progress import Reporter, is_terminal
from assistant.cli.score import add_preservation
from assistant.edits.diff import word_diff
from assistant.errors import InputError
from assistant.models.manifest import BASES, default_base
from assistant.options import MAX_CANDIDATES, RUNTIMES, Options
from assistant.results import Progress, Result, assemble
from assistant.saving import save_atomically
from assistant.segments.decoding import decode, require_text

if TYPE_CHECKING:
    from assistant.engine import Engine


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    summary = "rewrite a text and print it"
    parser = commands.add_parser("rewrite", help=summary, description=summary)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", metavar="FILE", help="text or Markdown; - for stdin")
    source.add_argument("--text", metavar="T", help="the text itself")
    source.add_argument(
        "--jsonl", action="store_true", help='read {"text"} lines, and write one result a line'
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="save the text here")
    parser.add_argument("--style", default=Options.style, metavar="S[:W],…", help="default: formal")
    parser.add_argument(
        "--model", choices=BASES, default=default_base(), help="default here: %(default)s"
    )
    parser.add_argument(
        "-n",
        type=int,
        default=Options.candidates,
        help=f"candidates a sentence, 1 to {MAX_CANDIDATES} (default: %(default)s)",
    )
    parser.add_argument(
        "--runtime",
        choices=RUNTIMES,
        default=Options.runtime,
        help="auto takes torch on an NVIDIA GPU, and else the quantised onnx",
    )
    add_preservation(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--diff", action="store_true", help="print [-removed-]{+added+} words")
    form.add_argument("--json", action="store_true", help="print the result with its candidates")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from assistant.engine import Engine

    options = Options(args.style, args.model, args.n, args.runtime, args.preservation)
    engine = Engine()
    engine.needs(options)  # Bad options are refused before any input is waited for.
    if args.jsonl:
        if args.output or args.diff:
            raise InputError("--jsonl writes JSON to standard output; it takes no -o or --diff")
        for request in read_requests():
            write_json(_rewrite(engine, request["text"], options).to_json())
        return 0

    text, codec = _read(args)
    require_text(text)
    if args.output and (args.output.is_dir() or not args.output.absolute().parent.is_dir()):
        raise InputError(f"cannot write {args.output}: it is a folder, or its folder is missing")
    result = _rewrite(engine, text, options)
    if args.output:
        _save(result.output, codec, args.output)
    if args.json:
        write_json(result.to_json())
        return 0
    if args.diff or not args.output:
        shown = _marked(text, result) if args.diff else result.output
        # What came from a file or a pipe ends as it came; a terminal's prompt needs its own line.
        own_line = args.text is not None or is_terminal(sys.stdout)
        print(shown, end="\n" if own_line and not shown.endswith("\n") else "", flush=True)
    for segment in result.segments:
        for warning in segment.warnings:
            line = text.count("\n", 0, segment.start) + 1
            print(f"warning: line {line}: {warning.message}", file=sys.stderr)
    return 0


def _read(args: argparse.Namespace) -> tuple[str, str]:
    if args.text is not None:
        return args.text, "utf-8"
    if args.file is None and is_terminal(sys.stdin):
        raise InputError("there is no text to rewrite; give a FILE, --text, or - to type it")
    if args.file in (None, "-"):
        return decode(sys.stdin.buffer.read(), "the input")
    try:
        return decode(Path(args.file).read_bytes(), args.file)
    except OSError as error:
        raise InputError(f"cannot read {args.file}: {error.strerror or error}") from error


def _rewrite(engine: "Engine", text: str, options: Options) -> Result:
    ensure(engine.store, engine.needs(options))
    segments = []
    with Reporter() as reporter:
        for event in engine.rewrite(text, options):
            if not isinstance(event, Progress):
                segments.append(event)
            elif is_terminal(sys.stderr) or event.done:  # A log is spared the short jobs.
                reporter.report(event)
    return assemble(text, segments)


def _save(text: str, codec: str, path: Path) -> None:
    try:
        content = text.encode(codec)
    except UnicodeEncodeError:
        print(f"warning: saved as UTF-8, since {codec} cannot hold the rewrite", file=sys.stderr)
        content = text.encode("utf-8-sig")
    save_atomically(path, content)


def _marked(text: str, result: Result) -> str:
    """The document with its changes marked as `git diff --word-diff` does."""

    def marked(before: str, after: str) -> str:
        if before == after:
            return before
        return (f"[-{before}-]" if before else "") + (f"{{+{after}+}}" if after else "")

    segments = (
        replace(s, output="".join(marked(c.before, c.after) for c in word_diff(s.source, s.output)))
        for s in result.segments
    )
    return assemble(text, segments).output
