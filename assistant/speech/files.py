"""Transcribes an audio file."""

from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path

from assistant.errors import InputError
from assistant.results import Fallback, Progress
from assistant.speech.recording import open_recording
from assistant.speech.sound import RATE
from assistant.speech.stream import Dictation
from assistant.speech.transcriber import Transcriber

_ACTIVITY = "Transcribing"


def transcribe_file(
    path: Path, transcriber: Transcriber, terms: Iterable[str] = ()
) -> Iterator[Progress | str]:
    """Phrases, and progress in seconds of sound. Close the generator to cancel.

    A file that is damaged part of the way in gives its words first, and then `InputError`.
    """
    dictation = Dictation(transcriber, RATE, 1, terms, live=False)
    with open_recording(path) as recording:
        total = ceil(recording.seconds)
        count = 0
        yield Progress(_ACTIVITY, 0, total)
        try:
            for block in recording.blocks():
                yield from dictation.feed(block[:, None])
                if notice := transcriber.take_notice():
                    yield Fallback(notice)
                if (count + len(block)) // RATE > count // RATE:
                    yield Progress(_ACTIVITY, min(count // RATE, total), total)
                count += len(block)
        except InputError:
            yield from dictation.finish()
            raise
        yield from dictation.finish()
        if notice := transcriber.take_notice():
            yield Fallback(notice)
        yield Progress(_ACTIVITY, total, total)
