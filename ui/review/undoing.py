"""One Undo for the original and the result, wherever the keyboard is."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from ui.review.result_view import ResultView
from ui.writing.editor import Editor

_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Undoing(QObject):
    """Whatever can be undone in the result was done after the latest edit of the original."""

    def __init__(self, original: Editor, view: ResultView, undo: QAction, redo: QAction) -> None:
        super().__init__(view)
        self._original, self._rewriting = original, view.rewriting
        self._undo_action, self._redo_action = undo, redo
        undo.triggered.connect(self._undo)
        redo.triggered.connect(self._redo)
        for signal in (original.undoAvailable, original.redoAvailable, view.changed):
            signal.connect(self._enable)
        for editor in (original, view.editor):
            editor.installEventFilter(self)
        self._enable()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """An editor would otherwise keep these keys for its own history."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        return is_offer and isinstance(event, QKeyEvent) and any(map(event.matches, _KEYS))

    def _enable(self) -> None:
        review, document = self._rewriting.review, self._original.document()
        self._undo_action.setEnabled(
            document.isUndoAvailable() or bool(review and review.undo_steps)
        )
        self._redo_action.setEnabled(
            document.isRedoAvailable() or bool(review and review.redo_steps)
        )

    def _undo(self) -> None:
        if isinstance(field := self._original.window().focusWidget(), QLineEdit):
            field.undo()
        elif not self._rewriting.undo():
            self._original.undo()

    def _redo(self) -> None:
        if isinstance(field := self._original.window().focusWidget(), QLineEdit):
            field.redo()
        elif not self._rewriting.redo():
            self._original.redo()
