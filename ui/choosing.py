"""What the user does with suggestions: look through them, skip one, or apply a candidate."""

from PySide6.QtCore import QObject, Signal

from assistant.choices.choice import Choice
from assistant.choices.store import ChoiceStore
from assistant.errors import StorageError
from ui.editor import Editor
from ui.review import Suggestion
from ui.rewriting import Rewriting
from ui.spans import Edit


class Choosing(QObject):
    changed = Signal()
    dropped = Signal()
    save_failed = Signal(str)

    def __init__(self, editor: Editor, rewriting: Rewriting, store: ChoiceStore) -> None:
        super().__init__(editor)
        self._editor = editor
        self._rewriting = rewriting
        self._store = store
        editor.edited.connect(self._follow)
        editor.clicked.connect(self._move_to)

    @property
    def current(self) -> Suggestion | None:
        return self._rewriting.review.current if self._rewriting.review else None

    def move(self, steps: int) -> None:
        if review := self._rewriting.review:
            review.move(steps)
            self._show_current()

    def skip(self) -> None:
        if (review := self._rewriting.review) and review.current:
            review.remove_current()
            review.skipped += 1
            self._show_current()

    def apply(self, pick: int) -> None:
        review, suggestion = self._rewriting.review, self.current
        if not review or not suggestion or pick >= len(suggestion.result.candidates):
            return
        source, shown = suggestion.result.source, suggestion.result.candidates
        review.remove_current()
        if not self._editor.holds(suggestion.span, source):
            review.dropped += 1
            self.dropped.emit()
        else:
            chosen, options = shown[pick].text, review.options
            if chosen != source:
                self._editor.replace(suggestion.span, chosen)
            review.applied += 1
            try:
                self._store.add(Choice(options.style, source, chosen, options.model, shown, pick))
            except StorageError as error:
                self.save_failed.emit(str(error))
        self._show_current()

    def _show_current(self) -> None:
        self.changed.emit()
        if self.current:
            self._editor.reveal(self.current.span)

    def _follow(self, edit: Edit) -> None:
        if review := self._rewriting.review:
            if review.follow(edit):
                self.dropped.emit()
            self.changed.emit()

    def _move_to(self, position: int) -> None:
        if review := self._rewriting.review:
            review.move_to(position)
            self.changed.emit()
