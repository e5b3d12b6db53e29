"""The course of a dictation: record, recognise, place, and perhaps rewrite."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from assistant.speech.microphone import Opened, Sound
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.speech_messages import Recognition
from ui.dictation.capture import Capture
from ui.dictation.microphones import Microphones
from ui.dictation.placing import Placing
from ui.dictation.recognising import Recognising
from ui.dictation.restyling import Restyling
from ui.dictation.take import Take
from ui.preferences import Preferences
from ui.wording import sentence
from ui.writing.editor import Editor

MOST_MINUTES_BEHIND = 10
_MUTED_SECONDS = 4  # of perfect silence, which no live microphone gives
_MUTED = "the microphone gives only silence; it may be muted, or Inkshift may lack permission"


class Session(QObject):
    """Holds the state that the bar shows, and emits `changed` when there is more to show."""

    beginning = Signal()  # a take, which needs the microphone or the model
    changed = Signal()
    told = Signal(str)
    levelled = Signal(float)

    def __init__(
        self,
        editor: Editor,
        microphones: Microphones,
        recognising: Recognising,
        worker: Worker,
        preferences: Preferences,
        options: Callable[[], Options],
    ) -> None:
        super().__init__(editor)
        self.live: Take | None = None  # the one that the user is speaking into
        self.problems: list[str] = []
        self.recognising = recognising
        self._placing = Placing(editor)
        self.restyling = Restyling(self._placing, worker)
        self._microphones = microphones
        self._preferences = preferences
        self._options = options
        self._captures: dict[Take, Capture] = {}
        self.recognising.changed.connect(self._follow_recognising)
        self.recognising.slowed.connect(self._report)
        self.recognising.worded.connect(self._write)
        self.recognising.ended.connect(self._conclude)
        self.restyling.changed.connect(self.changed)
        self.restyling.told.connect(self.told)
        self.restyling.troubled.connect(self._report)

    @property
    def is_busy(self) -> bool:
        return bool(self.recognising.takes or self.restyling.tasks)

    @property
    def owes_words(self) -> bool:
        takes = self.recognising.takes
        return not self.recognising.is_asking and any(t.file or t.opened for t in takes)

    @property
    def may_start(self) -> bool:
        """Speech would wait too long behind a download or a file."""
        return not (self.recognising.download or any(t.file for t in self.recognising.takes))

    def start(self) -> None:
        if self.live or not self.may_start:
            return
        self.live = take = self._add(None)
        capture = Capture(self._microphones.worker, self._preferences.speech().microphone, self)
        capture.heard.connect(partial(self._hear, take))
        capture.ended.connect(partial(self._end_recording, take))
        self._captures[take] = capture
        self.changed.emit()

    def stop(self) -> None:
        """What has been said is still written."""
        if take := self.live:
            self.live = None
            self._placing.pin(take.place)
            self._captures[take].stop()
            take.is_stopping = True
            self.recognising.advance()
            self.changed.emit()

    def transcribe(self, file: Path) -> None:
        self.stop()
        self._placing.pin(self._add(file).place)
        self.recognising.advance()
        self.changed.emit()

    def cancel(self) -> None:
        """Words that are already in the text stay."""
        while self._captures:
            self._captures.popitem()[1].abandon()
        self.live = None
        self.recognising.clear()
        self.restyling.clear()
        self._placing.places.clear()
        self.dismiss()

    def dismiss(self) -> None:
        self.problems = []
        self.changed.emit()

    def _add(self, file: Path | None) -> Take:
        self.beginning.emit()
        options = self._options()
        size = self._preferences.speech().model
        recognition = Recognition(size, options.device, options.glossary.terms)
        place = self._placing.open(recognition.terms, is_spoken=not file)
        take = Take(place, recognition, file, is_recording=not file)
        self.problems = []
        self.recognising.takes.append(take)
        return take

    def _hear(self, take: Take, opened: Opened, sound: Sound) -> None:
        is_first = take.opened is None
        take.add(opened, sound)
        if is_first and opened.is_substitute:
            name = opened.microphone.name
            self._report(f"the microphone that you picked is not connected, so “{name}” is in use")
        if sound.has_gap and not is_first:
            self._report("the computer was too busy and some sound was lost; check the words")
        if not take.peak and take.seconds - sound.seconds < _MUTED_SECONDS <= take.seconds:
            self._report(_MUTED)
        elif sound.peak and sentence(_MUTED) in self.problems:
            self.problems.remove(sentence(_MUTED))
            self.changed.emit()
        if take is self.live and take.waiting_seconds > MOST_MINUTES_BEHIND * 60:
            self.stop()
            self._report(
                f"listening stopped, because the words are {MOST_MINUTES_BEHIND} minutes behind "
                "you; they will all be written, and a smaller speech model would keep up"
            )
        self.recognising.advance()
        self.levelled.emit(sound.peak)
        if is_first:
            self.changed.emit()

    def _end_recording(self, take: Take, fault: str) -> None:
        del self._captures[take]
        take.is_recording = False
        if take is self.live:
            self.live = None
        self._placing.pin(take.place)
        if fault:
            self._microphones.restart()
            kept = " What you said until then is kept." if take.peak else ""
            self._report(sentence(fault) + kept)
        self.recognising.advance()
        self.changed.emit()

    def _follow_recognising(self) -> None:
        if self.recognising.download:
            self.stop()
        self.changed.emit()

    def _write(self, take: Take, phrase: str) -> None:
        self._placing.write(take.place, phrase)

    def _conclude(self, take: Take, problem: str) -> None:
        if capture := self._captures.pop(take, None):
            capture.abandon()
        if take is self.live:
            self.live = None
        self._placing.pin(take.place)
        if take.place.passages and self._preferences.speech().rewrite:
            self.restyling.add(take.place, self._options())
        else:
            self._placing.places.remove(take.place)
        if problem:
            self._report(problem)
        elif take.file:
            outcome = "Transcribed" if take.has_words else "No speech was found in"
            self.told.emit(f"{outcome} “{take.file.name}”.")
        elif take.opened and not take.has_words:
            is_new = take.was_downloaded
            self.told.emit("The speech model is ready." if is_new else "No speech was heard.")

    def _report(self, problem: str) -> None:
        if sentence(problem) not in self.problems:
            self.problems.append(sentence(problem))
            self.changed.emit()
