"""What the window remembers between launches. A missing or bad value gives the default."""

from pathlib import Path

from PySide6.QtCore import QSettings

from assistant.errors import InputError
from assistant.options import Options


class Preferences:
    def __init__(self, path: Path) -> None:
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    def options(self) -> Options:
        default = Options()
        try:
            return Options(
                style=str(self._settings.value("style", default.style)),
                model=str(self._settings.value("model", default.model)),
                candidates=int(str(self._settings.value("candidates", default.candidates))),
            )
        except (InputError, ValueError):
            return default

    def remember(self, options: Options) -> None:
        self._settings.setValue("style", options.style)
        self._settings.setValue("model", options.model)
        self._settings.setValue("candidates", options.candidates)
        self._settings.sync()

    def first_time(self, notice: str) -> bool:
        """True once for each `notice`, and never again."""
        key = f"told/{notice}"
        if self._settings.contains(key):
            return False
        self._settings.setValue(key, True)
        self._settings.sync()
        return True
