"""The inside of the process that turns sound into words."""

from collections.abc import Generator, Iterator
from ctypes import c_bool
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from assistant.errors import ModelError
from assistant.results import Fallback
from assistant.workers.dictation.models import SpeechModels
from assistant.workers.messages import Download, Reply, Request
from assistant.workers.speech_messages import Hear, Phrase, Prepare, Transcribe

if TYPE_CHECKING:
    from assistant.speech.stream import Dictation


class Recogniser:
    """Each recording or file begins with `Prepare`.

    `stopping` is memory shared with the window, since it must be seen in the midst of a request.
    """

    def __init__(self, stopping: c_bool, models: SpeechModels | None = None) -> None:
        self._stopping = stopping
        self._models = models or SpeechModels()
        self._is_prepared = False
        self._dictation: Dictation | None = None

    def __call__(self, request: Request) -> Generator[Reply, None, None]:
        match request:
            case Prepare():
                yield from self._prepare(request)
            case _ if not self._is_prepared:
                raise ModelError("the speech model's process ended unexpectedly")
            case Hear():
                yield from self._hear(request)
                if notice := self._models.take_notice():
                    yield Fallback(notice)
            case Transcribe(file):
                for step in self._models.transcribe(file):
                    yield Phrase(step) if isinstance(step, str) else step

    def _prepare(self, request: Prepare) -> Iterator[Reply]:
        self._is_prepared, self._dictation = False, None
        if request.file:
            self._models.require_audio(request.file)
        if plan := self._models.plan(request.recognition):
            if plan.download_bytes and not request.may_download:
                yield Download(plan.description, plan.download_bytes)
                return
            yield from self._models.install(request.recognition)
        yield from self._models.load(request.recognition)
        self._is_prepared = True

    def _hear(self, request: Hear) -> Iterator[Phrase]:
        rate, channels = request.opened.rate, request.opened.channels
        dictation = self._dictation or self._models.listen(
            rate, channels, lambda: self._stopping.value, request.lead
        )
        self._dictation = None if request.is_last else dictation
        samples = np.frombuffer(request.samples, np.float32).reshape(-1, channels)
        for text in chain(dictation.feed(samples), dictation.finish() if request.is_last else [""]):
            yield Phrase(text, dictation.written_seconds, tuple(dictation.lead))
