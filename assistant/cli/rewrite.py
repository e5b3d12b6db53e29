"""`inkshift rewrite`."""

import argparse
import atexit
import gc
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.cli.arguments import Commands, add_command, add_options, chosen_options
from assistant.cli.lines import read_requests, write_json
from assistant.cli.models import ensure
from assistant.cli.output import warn
from assistant.cli.progress import Reporter, is_terminal
from assistant.errors import InputError
from assistant.results import Fallback, Progress, Result, assemble
from assistant.saving import Destination, digest_of
from assistant.text.documents.document import Document
from assistant.text.documents.mail import MailDocument
from assistant.text.documents.opening import open_document, read_document
from assistant.text.documents.output import (
    WouldBeMisread,
    as_saved,
    destination_for,
    require_openable,
)
from assistant.text.documents.plain import CannotEncode, PlainDocument
from assistant.text.edits.diff import word_diff
from assistant.text.segments.decoding import require_text
from assistant.text.segments.structured import require_prose
from assistant.userdata.options import Options

if TYPE_CHECKING:
    from assistant.rewriting.engine import Engine


def register(commands: Commands) -> None:
    parser = add_command(commands, "rewrite", _run, "rewrite a text and print it")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="text, Markdown, Word, LaTeX, HTML or .eml; - for stdin",
    )
    source.add_argument("--text", metavar="T", help="the text itself")
    source.add_argument(
        "--jsonl", action="store_true", help='read {"text"} lines, and write one result a line'
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="save the result here")
    parser.add_argument(
        "--track-changes", action="store_true", help="save a Word file's changes as revisions"
    )
    add_options(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--diff", action="store_true", help="print [-removed-]{+added+} words")
    form.add_argument("--json", action="store_true", help="print the result with its candidates")


def _run(args: argparse.Namespace) -> int:
    options = chosen_options(args)  # Bad options are refused before any input is waited for.
    if args.jsonl:
        if args.output or args.diff or args.track_changes:
            raise InputError(
                "--jsonl writes JSON to standard output; it takes no -o, --diff or --track-changes"
            )
        engine = _engine(options)
        for request in read_requests():
            write_json(_rewrite(engine, request["text"], options).to_json())
        return 0

    document = _read(args)
    # Offsets and printed text keep a text file's own line ends.
    text = document.stored if isinstance(document, PlainDocument) else document.text
    require_text(text)
    target = _target(document, args)
    destination = _destination(document, target, args) if target else None
    if document.has_tracked_insertions:
        warn("tracked insertions are left as they are; accept them to have them rewritten")
    result = _rewrite(_engine(options), text, replace(options, outline=document.outline))
    if target and destination:
        try:
            content = _encoded(result.output, document, target, args)
        except InputError:
            print(result.output, flush=True)  # It may have taken hours.
            raise
        if saved_beside := destination.save(content):
            warn(saved_beside)
    if args.json:
        write_json(result.to_json())
        return 0
    if isinstance(document, MailDocument) and not (args.diff or args.output):
        sys.stdout.buffer.write(document.encode(result.output))
    elif args.diff or not args.output:
        shown = _marked(text, result) if args.diff else result.output
        # What came from a file or a pipe ends as it came; a terminal's prompt needs its own line.
        own_line = args.text is not None or document.is_word or is_terminal(sys.stdout)
        print(shown, end="\n" if own_line and not shown.endswith("\n") else "", flush=True)
    if not result.segments:
        warn("nothing was rewritten, since the text holds no prose of the writer's own")
    for segment in result.segments:
        for warning in segment.warnings:
            line = text.count("\n", 0, segment.start) + 1
            warn(f"line {line}: {warning.message}")
    return 0


def _read(args: argparse.Namespace) -> Document:
    if args.text is not None:
        return PlainDocument(args.text)
    if args.file is None and is_terminal(sys.stdin):
        raise InputError("there is no text to rewrite; give a FILE, --text, or - to type it")
    if args.file in (None, "-"):
        return read_document(sys.stdin.buffer, "the input")
    return open_document(Path(args.file))


def _target(document: Document, args: argparse.Namespace) -> Document | None:
    """What will be saved, settled before the long work so that none of it is wasted."""
    target = as_saved(document, args.output) if args.output else None
    if args.track_changes and not document.is_word:
        raise InputError("--track-changes needs a Word file (.docx); for text, use --diff")
    if args.track_changes and not (target and target.is_word):
        raise InputError(f"--track-changes needs a Word output; add -o OUT{document.word_suffix}")
    return target


def _destination(document: Document, target: Document, args: argparse.Namespace) -> Destination:
    source = None if args.file in (None, "-") else Path(args.file)
    digest = digest_of(document.encode(document.text)) if source and target is document else None
    destination = destination_for(target, args.output, source, digest)
    if isinstance(target, PlainDocument):  # Its name alone may keep it from opening again.
        require_openable(PlainDocument(), document.text.encode(), args.output)
    return destination


def _engine(options: Options) -> "Engine":
    from assistant.rewriting.engine import Engine  # only now, so that a bad file fails at once

    # At exit Python would free the models piece by piece, and the system does it at once.
    atexit.register(gc.freeze)
    engine = Engine()
    engine.needs(options)
    return engine


def _rewrite(engine: "Engine", text: str, options: Options) -> Result:
    require_prose(text, options.outline)  # Before a model is downloaded for it.
    ensure(engine.store, engine.needs(options))
    segments = []
    with Reporter() as reporter:
        for event in engine.rewrite(text, options):
            if not isinstance(event, Progress):
                segments.append(event)
            elif is_terminal(sys.stderr) or event.done or isinstance(event, Fallback):
                reporter.report(event)  # A log is spared the short jobs.
    return assemble(text, segments)


def _encoded(text: str, source: Document, target: Document, args: argparse.Namespace) -> bytes:
    try:
        if isinstance(target, PlainDocument):
            content = target.encode_stored(text + "\n" if source.is_word else text)
        else:
            content = target.encode(text, track_changes=args.track_changes)
        require_openable(target, content, args.output)
    except (CannotEncode, WouldBeMisread) as error:
        warn(f"saved as UTF-8: {error}")
        return _encoded(text, source, PlainDocument(codec="utf-8-sig"), args)
    return content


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
