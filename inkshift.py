"""Inkshift's Python API: `rewrite`, `score` and `transcribe`. See docs/reference/python.md.

Only the names in `__all__` are public. Models load on first use and then stay loaded.
"""

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.errors import InkshiftError, InputError, StorageError
from assistant.models.fetching import require
from assistant.models.manifest import Need, for_dictation, for_scoring
from assistant.models.store import ModelStore
from assistant.paths import models_folder
from assistant.results import (
    Candidate,
    Fallback,
    Notice,
    Progress,
    Result,
    Score,
    SegmentResult,
    Transcript,
    assemble,
)
from assistant.speech.joining import joined
from assistant.text.segments.decoding import require_text
from assistant.userdata.options import Options
from assistant.userdata.preferences.device import speech_device
from assistant.userdata.preferences.overriding import overridden
from assistant.userdata.preferences.settings import Settings
from assistant.userdata.preferences.store import load, settings_path
from assistant.userdata.upgrade import upgrade

if TYPE_CHECKING:
    from assistant.rewriting.engine import Engine
    from assistant.speech.transcriber import Transcriber

__all__ = [
    "Candidate",
    "InkshiftError",
    "Notice",
    "Result",
    "Score",
    "SegmentResult",
    "Transcript",
    "rewrite",
    "score",
    "transcribe",
]

_TURN = threading.Lock()  # No model is thread-safe.


def rewrite(
    text: str,
    *,
    style: str | None = None,
    model: str | None = None,
    candidates: int | None = None,
    download: bool = False,
) -> Result:
    """`text` in a style, or in a blend such as "formal:0.7,concise:0.3".

    `model` is "best", "medium" or "quick", and `candidates` is 1 to 10 for each sentence. An option
    left out follows the preferences. A missing model is an `InkshiftError` unless `download`.
    """
    _check_types(str, text=text)
    _check_types(str | None, style=style, model=model)
    _check_types(int | None, candidates=candidates)
    require_text(text)
    with _turn():
        options = overridden(_settings().options, style=style, model=model, candidates=candidates)
        engine = _engine(models_folder())
        require(engine.store, engine.needs(options), download=download)
        steps = _with_warnings(engine.rewrite(text, options))
        return assemble(text, (step for step in steps if isinstance(step, SegmentResult)))


def score(text: str, *, source: str | None = None, download: bool = False) -> Score:
    """How formal `text` is and, given a `source`, how well it keeps the source's meaning.

    Only the second needs a model, and a missing one is an `InkshiftError` unless `download`.
    """
    _check_types(str, text=text)
    _check_types(str | None, source=source)
    require_text(text)
    with _turn():
        engine = _engine(models_folder())
        if source is None:
            return Score(engine.formality(text))
        require_text(source)
        require(engine.store, for_scoring(Options.preservation), download=download)
        found = engine.recheck(source, text, Options())
        return Score(found.formality, found.preservation, found.warnings)


def transcribe(
    audio: str | os.PathLike[str], *, model: str | None = None, download: bool = False
) -> Transcript:
    """The English words in a WAV, FLAC, Ogg, MP3 or M4A file.

    `model` is "auto", "tiny", "base" or "small"; left out, it follows the user's preferences.
    A missing model is an `InkshiftError` unless `download`.
    """
    _check_types(str | os.PathLike, audio=audio)
    _check_types(str | None, model=model)
    path = Path(audio)
    if "\0" in str(path):
        raise InputError("the name of the audio file holds a NUL character")
    from assistant.speech.recording import require_audio  # brings the decoders

    with _turn():
        seconds = require_audio(path)
        settings = _settings()
        device = speech_device(settings.options.device)
        store = ModelStore(models_folder())
        size = store.speech_size(settings.speech.model if model is None else model, device)
        (need,) = for_dictation(size)
        require(store, [need], download=download)
        transcriber = _transcriber(store.folder(need), device)

        from assistant.speech.files import transcribe_file  # brings torch

        text, terms = "", settings.options.glossary.terms
        for event in _with_warnings(transcribe_file(path, transcriber, terms)):
            if isinstance(event, str):
                text += joined(text, event, terms)
        return Transcript(text, round(seconds, 2), size)


def _check_types(kind: Any, **arguments: object) -> None:
    for name, value in arguments.items():
        if not isinstance(value, kind):
            wanted = getattr(kind, "__name__", kind)
            raise InputError(f"{name} must be {wanted}, not {type(value).__name__}")


@contextmanager
def _turn() -> Iterator[None]:
    with _TURN:
        try:
            yield
        except OSError as error:
            raise StorageError(str(error)) from error


def _with_warnings(steps: Iterator[Any]) -> Iterator[Any]:
    for step in steps:
        if isinstance(step, Fallback):
            warnings.warn(step.activity, RuntimeWarning, stacklevel=1)
        yield step


def _settings() -> Settings:
    upgrade(warnings.warn)
    return load(settings_path(), warnings.warn)


@lru_cache(maxsize=1)
def _engine(models: Path) -> "Engine":
    from assistant.rewriting.engine import Engine

    engine = Engine(ModelStore(models))

    def convert(needs: list[Need]) -> Iterator[Progress]:
        require(engine.store, needs, download=True)
        yield from ()

    engine.convert = convert
    return engine


@lru_cache(maxsize=1)
def _transcriber(folder: Path, device: str) -> "Transcriber":
    from assistant.speech.transcriber import Transcriber

    return Transcriber(folder, device)
