"""The window's view of the settings file. No trouble with the file stops the window."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from assistant.errors import StorageError
from assistant.speech.options import SpeechSettings
from assistant.userdata.options import Options
from assistant.userdata.preferences import store
from assistant.userdata.preferences.anywhere import AnywhereSettings
from assistant.userdata.preferences.settings import Settings


class Preferences(QObject):
    """`problem` is the latest trouble, until a change is saved. `troubled` announces each."""

    troubled = Signal(str)
    speech_changed = Signal()
    anywhere_changed = Signal()

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.problem = ""
        self._path = path or store.settings_path()
        self._settings = Settings()
        self._seen: tuple[int, ...] | None = None
        self._follow_file()

    def options(self) -> Options:
        self._follow_file()
        return self._settings.options

    def remember(self, options: Options) -> None:
        """They hold until the window closes, even if they cannot be saved."""
        self._follow_file()
        if options != self._settings.options:
            self.problem = ""
            self._keep(replace(self._settings, options=options))

    def speech(self) -> SpeechSettings:
        self._follow_file()
        return self._settings.speech

    def change_speech(self, **changes: Any) -> None:
        speech = replace(self.speech(), **changes)
        if speech != self._settings.speech:
            self.problem = ""
            self._keep(replace(self._settings, speech=speech))
            self.speech_changed.emit()

    def anywhere(self) -> AnywhereSettings:
        self._follow_file()
        return self._settings.anywhere

    def change_anywhere(self, **changes: Any) -> None:
        """Raises `InputError` for a shortcut that cannot be one."""
        anywhere = replace(self.anywhere(), **changes)
        if anywhere != self._settings.anywhere:
            self.problem = ""
            self._keep(replace(self._settings, anywhere=anywhere))
            self.anywhere_changed.emit()

    def paused(self) -> bool:
        self._follow_file()
        return self._settings.paused

    def pause(self, paused: bool) -> None:
        """The recording of choices."""
        if paused != self.paused():
            self.problem = ""
            self._keep(replace(self._settings, paused=paused))

    def first_time(self, notice: str) -> bool:
        """True once for each `notice`, and never again."""
        if notice in self._settings.told:
            return False
        self._follow_file()
        self._keep(replace(self._settings, told=self._settings.told | {notice}))
        return True

    def _follow_file(self) -> None:
        """Takes up edits made to the file by hand, which the next save would otherwise undo."""
        if self._stamp() == self._seen:
            return
        self._seen = self._stamp()  # first, since whoever hears of a fault may ask again
        try:
            self._settings = store.load(self._path, self._report)
        except StorageError as error:
            self._settings = replace(self._settings, paused=True)  # The file may say so.
            self._report(f"{error}; recording of choices is paused")

    def _keep(self, settings: Settings) -> None:
        self._settings = settings
        try:
            store.save(self._path, settings, self._report)
        except StorageError as error:
            self._report(f"your preferences will last only until Inkshift closes: {error}")
        self._seen = self._stamp()

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self._path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_mode

    def _report(self, problem: str) -> None:
        self.problem = problem
        self.troubled.emit(problem)
