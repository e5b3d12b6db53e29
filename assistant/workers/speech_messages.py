"""What the window asks of the worker processes for dictation, and what they answer."""

from dataclasses import dataclass, field
from pathlib import Path

from assistant.results import Notice
from assistant.speech.microphone import Opened, Sound
from assistant.speech.options import Microphone
from assistant.userdata.options import Options


@dataclass(frozen=True)
class ListMicrophones:
    """The answers are a `Microphone` each."""


@dataclass(frozen=True)
class StartRecording:
    """The answer is one `Opened`."""

    microphone: Microphone | None


@dataclass(frozen=True)
class Collect:
    """The answer is the `Sound` since the last one, if there is any. `is_last` stops recording."""

    is_last: bool = False


@dataclass(frozen=True)
class Recognition:
    """The model, where it runs, and the names that it should expect."""

    size: str
    device: str
    terms: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Prepare:
    """Loads the model, unless the answer is a `Download`, which needs `may_download`."""

    recognition: Recognition
    file: Path | None = None  # refused first, if it is bad
    may_download: bool = False


@dataclass(frozen=True)
class Hear:
    """The next stretch of a recording. The answers are the `Phrase`s that it completes.

    `lead` is that of the last `Phrase`, and matters only if a new process is taking over.
    """

    samples: bytes = field(repr=False)
    opened: Opened
    is_last: bool
    lead: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Transcribe:
    file: Path


@dataclass(frozen=True)
class Polish:
    """Asks the rewriting process for a transcript in the style. The answer is one `Polished`."""

    text: str = field(repr=False)
    options: Options


@dataclass(frozen=True)
class Phrase:
    """With no `text`, it only tells how much of a recording is done with."""

    text: str = field(repr=False)
    written_seconds: float = 0  # of the sound that was sent since `Prepare`
    lead: tuple[str, ...] = field(default=(), repr=False)  # written words that the rest begins with


@dataclass(frozen=True)
class Polished:
    text: str = field(repr=False)
    warnings: tuple[Notice, ...] = field(repr=False)


SpeechRequest = ListMicrophones | StartRecording | Collect | Prepare | Hear | Transcribe | Polish
SpeechReply = Microphone | Opened | Sound | Phrase | Polished
