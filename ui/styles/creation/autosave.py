"""Keeps the examples in New Style on disk, so that neither quitting nor a crash loses them."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from assistant.errors import StorageError
from assistant.userdata.drafts.new_style import (
    load_style_draft,
    save_style_draft,
    style_draft_path,
)
from ui.background import Background
from ui.styles.creation.form import Form

_MILLISECONDS = 1000  # from an edit until it is saved


class Autosave(QObject):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._form = form
        self._path = style_draft_path()
        self._is_edited = False  # Until then, a file that could not be read is left alone.
        self._disk = Background(self)
        self._disk.done.connect(self._report)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._save_later)

    def start(self) -> None:
        """Fills the form as it was left, and follows it from then on."""
        try:
            if draft := load_style_draft(self._path):
                self._form.restore(draft)
        except StorageError as error:
            self._form.troubled.emit(str(error))
        self._form.edited.connect(self._schedule)

    def save_now(self) -> bool:
        """Says whether the examples are safe."""
        self._form.table.finish_editing()
        self._timer.stop()
        self._disk.wait()
        try:
            if self._is_edited:
                save_style_draft(self._path, self._form.draft())
        except StorageError:
            return False
        return True

    def _schedule(self) -> None:
        self._is_edited = True
        if not self._timer.isActive():
            self._timer.start()

    def _save_later(self) -> None:
        self._disk.run(partial(save_style_draft, self._path, self._form.draft()))

    def _report(self, problem: str) -> None:
        if problem:
            self._form.troubled.emit(f"these examples would not survive quitting: {problem}")
