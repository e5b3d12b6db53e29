"""The speech model of the recognition process. The window names this, so it imports on call."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.models.manifest import Need, for_dictation
from assistant.paths import models_folder
from assistant.results import Progress
from assistant.userdata.preferences.device import speech_device
from assistant.workers.speech_messages import Recognition

if TYPE_CHECKING:
    from assistant.models.store import Plan
    from assistant.speech.stream import Dictation
    from assistant.speech.transcriber import Transcriber


class SpeechModels:
    """`listen` and `transcribe` use what `load` was last given."""

    def __init__(self) -> None:
        from assistant.models.store import ModelStore

        self._store = ModelStore(models_folder())
        self._loaded: tuple[tuple[Need, str], Transcriber] | None = None
        self._terms: tuple[str, ...] = ()

    def require_audio(self, path: Path) -> float:
        from assistant.speech.recording import require_audio

        return require_audio(path)

    def plan(self, recognition: Recognition) -> "Plan":
        return self._store.plan([self._choose(recognition)[0]])

    def install(self, recognition: Recognition) -> Iterator[Progress]:
        return self._store.install([self._choose(recognition)[0]])

    def load(self, recognition: Recognition) -> Iterator[Progress]:
        self._terms = recognition.terms
        need, device = choice = self._choose(recognition)
        if not self._loaded or self._loaded[0] != choice:
            yield Progress("Loading the speech model")
            from assistant.speech.transcriber import Transcriber

            self._loaded = None  # Two sizes are never in memory at once.
            self._loaded = choice, Transcriber(self._store.folder(need), device)

    def listen(
        self, rate: int, channels: int, stopping: Callable[[], bool], lead: Sequence[str]
    ) -> "Dictation":
        from assistant.speech.stream import Dictation

        assert self._loaded
        return Dictation(self._loaded[1], rate, channels, self._terms, stopping=stopping, lead=lead)

    def take_notice(self) -> str:
        assert self._loaded
        return self._loaded[1].take_notice()

    def transcribe(self, path: Path) -> Iterator[Progress | str]:
        from assistant.speech.files import transcribe_file

        assert self._loaded
        return transcribe_file(path, self._loaded[1], self._terms)

    def _choose(self, recognition: Recognition) -> tuple[Need, str]:
        device = speech_device(recognition.device)
        (need,) = for_dictation(self._store.speech_size(recognition.size, device))
        return need, device
