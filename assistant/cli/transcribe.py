"""`inkshift transcribe`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.cli.arguments import Commands, add_command
from assistant.cli.lines import write_json
from assistant.cli.models import ensure, open_store
from assistant.cli.output import warn
from assistant.cli.progress import Reporter, is_terminal
from assistant.models.manifest import for_dictation
from assistant.models.whisper_sizes import SIZES
from assistant.results import Fallback, Progress
from assistant.saving import PLAIN_TEXT, Destination
from assistant.speech.formats import NAMES
from assistant.speech.joining import joined
from assistant.userdata.options import DEVICES
from assistant.userdata.preferences.device import speech_device
from assistant.userdata.preferences.store import load, settings_path

_TRANSCRIPT = replace(PLAIN_TEXT, name="a transcript in plain text", private=True)
_SHORT = 60  # seconds of sound, for which a log is spared the progress


def register(commands: Commands) -> None:
    parser = add_command(commands, "transcribe", _run, "print the words in a recording")
    parser.add_argument("audio", type=Path, metavar="AUDIO", help=f"{NAMES}, up to two hours")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="save the text here")
    parser.add_argument("--json", action="store_true", help='print {"text", "seconds", "model"}')
    saved = parser.add_argument_group("in place of your preferences")
    saved.add_argument("--model", choices=SIZES, help="auto is small, or base on a slow computer")
    saved.add_argument("--device", choices=DEVICES)


def _run(args: argparse.Namespace) -> int:
    from assistant.speech.recording import require_audio  # brings the decoders

    seconds = require_audio(args.audio)
    destination = Destination(args.output, _TRANSCRIPT) if args.output else None
    settings = load(settings_path(), warn)
    device = speech_device(args.device or settings.options.device)
    store = open_store()
    size = store.speech_size(args.model or settings.speech.model, device)
    (need,) = for_dictation(size)
    ensure(store, [need])

    # A terminal's last line is taken by the progress, so only a pipe gets words as they come.
    streams = not (args.json or args.output or is_terminal(sys.stdout))
    text, is_done = "", False
    try:
        terms = settings.options.glossary.terms
        for piece in _pieces(args.audio, store.folder(need), device, terms):
            text += piece
            if streams:
                print(piece, end="", flush=True)
        if destination and (saved_beside := destination.save((text + _line_end(text)).encode())):
            warn(saved_beside)
        is_done = True
    finally:
        # Whatever ended the work, the words so far are not lost.
        if args.json and (is_done or text):
            flag = {} if is_done else {"incomplete": True}
            write_json({"text": text, "seconds": round(seconds, 2), "model": size, **flag})
        elif not (is_done and args.output):
            print("" if streams else text, end=_line_end(text), flush=True)
    return 0


def _pieces(audio: Path, folder: Path, device: str, terms: Sequence[str]) -> Iterator[str]:
    """The transcript, in pieces as they are recognised."""
    with Reporter() as reporter:
        if is_terminal(sys.stderr):
            reporter.report(Progress("Loading the model"))
        # Only now, so that a bad file is refused at once.
        from assistant.speech.files import transcribe_file
        from assistant.speech.transcriber import Transcriber

        text = ""
        for event in transcribe_file(audio, Transcriber(folder, device), terms):
            if isinstance(event, str):
                piece = joined(text, event, terms)
                text += piece
                yield piece
            elif is_terminal(sys.stderr) or event.total > _SHORT or isinstance(event, Fallback):
                reporter.report(event)


def _line_end(text: str) -> str:
    return "\n" if text and not text.endswith("\n") else ""
