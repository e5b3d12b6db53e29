"""Connects the review's commands, its panel and the keyboard's focus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.commands import Commands
from ui.preferences import Preferences
from ui.review.choosing import Choosing
from ui.review.panel import Panel
from ui.review.recording import Recording
from ui.review.rewriting import Phase, Rewriting
from ui.writing.editor import Editor
from ui.writing.marks import Layer

SAMPLE = (
    "cant make it tmrw, tell Priya its $4,200 not $420\n\n"
    "the new numbers look kinda off tbh. can u double check em before friday?\n"
)


class ReviewControls(QObject):
    changed = Signal()
    told = Signal(str)
    focus_passed = Signal()  # the keyboard is to leave the text, and the panel has no place for it

    def __init__(
        self,
        editor: Editor,
        commands: Commands,
        worker: Worker,
        store: ChoiceStore,
        preferences: Preferences,
        options: Callable[[], Options],
    ) -> None:
        super().__init__(editor)
        self.privacy = f"Your choices are kept only on this computer, in {store.path}"
        self.panel = Panel(commands)
        self.rewriting = Rewriting(editor, worker)
        self.recording = Recording(store, editor, preferences.paused)
        self.choosing = Choosing(editor, self.rewriting, self.recording)
        self._editor = editor
        self._commands = commands
        self._preferences = preferences
        self._options = options
        self._save_problem = ""
        self._connect()
        self._refresh()

    def clear(self) -> None:
        self._save_problem = ""
        self.rewriting.clear()

    def _connect(self) -> None:
        commands, choosing, cards = self._commands, self.choosing, self.panel.cards
        for signal, slot in (
            (commands.rewrite.triggered, self._rewrite),
            (commands.rewrite_sentence.triggered, self._rewrite_sentence),
            (commands.rewrite_document.triggered, partial(self._start, None)),
            (commands.sample.triggered, self._try_sample),
            (commands.download.triggered, self.rewriting.install),
            (commands.decline.triggered, self.rewriting.cancel),
            (commands.cancel.triggered, self.rewriting.cancel),
            (commands.previous.triggered, partial(choosing.move, -1)),
            (commands.next.triggered, partial(choosing.move, 1)),
            (commands.reject.triggered, choosing.reject),
            (commands.changes.triggered, self._list_changes),
            (commands.edit.triggered, self._edit_pick),
            (commands.more.triggered, self.rewriting.widen),
            (commands.accept_all.triggered, choosing.accept_all),
            (commands.switch_focus.triggered, self._switch_focus),
            (cards.picked, choosing.accept),
            (cards.moved, choosing.move),
            (cards.changes_asked, self._toggle_changes),
            (cards.edit_asked, self._edit),
            (cards.changes.decided, choosing.decide),
            (cards.wording.reworded, choosing.reword),
            (cards.wording.cancelled, choosing.stop_editing),
            (self.recording.saved, self._tell_saved),
        ):
            signal.connect(slot)
        for pick, action in enumerate(commands.accept):
            action.triggered.connect(partial(choosing.accept, pick))
        for told in (choosing.told, self.rewriting.told):
            told.connect(self.told)
        for changed in (self.rewriting.changed, choosing.changed, self._editor.textChanged):
            changed.connect(self._refresh)

    def _refresh(self) -> None:
        review, current, cards = self.rewriting.review, self.choosing.current, self.panel.cards
        focused, shown = self._editor.window().focusWidget(), cards.suggestion
        self._enable()
        if (
            current
            and current.candidates
            and self._preferences.first_time("choices and rejections")
        ):
            self.panel.note.setText(
                f"{self.privacy}\nThe Choices menu shows, pauses or erases them."
            )
            self.panel.note.show()
        empty = self._editor.document().isEmpty()
        self.panel.present(self.rewriting, editor_empty=empty, problem=self._save_problem)
        self._editor.marks.show(
            Layer.SENTENCE, [review.span(current)] if review and current else []
        )

        # Qt hands the keyboard to an arbitrary neighbour when the focused widget is hidden.
        is_lost = focused is not self._editor.window().focusWidget()
        if focused and (focused is self.panel or cards.isAncestorOf(focused)):
            if is_lost or focused is self.panel or current is not shown:
                self._refocus_cards()
        elif focused and is_lost:
            self._editor.setFocus()
        self.changed.emit()

    def _enable(self) -> None:
        commands, phase, current = self._commands, self.rewriting.phase, self.choosing.current
        pending = len(self.rewriting.review.pending) if self.rewriting.review else 0
        candidates = len(current.candidates) if current else 0
        may_start = not self._editor.document().isEmpty() and phase is not Phase.INSTALLING
        for actions, enabled in (
            ((commands.rewrite, commands.rewrite_sentence, commands.rewrite_document), may_start),
            ((commands.cancel,), phase is not Phase.IDLE),
            ((commands.previous, commands.next), pending > 1),
            ((commands.reject, commands.accept_all), pending > 0),
            ((commands.changes, commands.edit), candidates > 0),
            ((commands.more,), current is not None and self.rewriting.may_widen(current)),
        ):
            for action in actions:
                action.setEnabled(enabled)
        for pick, action in enumerate(commands.accept):
            action.setVisible(pick < candidates)

    def _refocus_cards(self) -> None:
        if self.choosing.current:
            self.panel.cards.take_focus()
        elif self.rewriting.phase is Phase.REWRITING:
            # An Enter meant for the next card must not land in the text.
            self.panel.setFocus()
        else:
            self._editor.setFocus()

    def _rewrite(self) -> None:
        caret = self._editor.textCursor()
        self._start(caret if caret.hasSelection() else None)

    def _rewrite_sentence(self) -> None:
        caret = self._editor.textCursor()
        caret.setPosition(caret.selectionStart())
        self._start(caret)

    def _start(self, scope: QTextCursor | None) -> None:
        if not self._editor.mirror.words:
            self.told.emit("Write something first.")
            return
        # The selection would hide the highlighted sentence.
        caret = self._editor.textCursor()
        if caret.hasSelection():
            caret.clearSelection()
            self._editor.setTextCursor(caret)
        self._save_problem = ""
        self.panel.note.hide()
        self.rewriting.start(self._options(), scope)

    def _try_sample(self) -> None:
        self._editor.insertPlainText(SAMPLE)
        self._editor.setFocus()
        self._start(None)

    def _list_changes(self) -> None:
        cards = self.panel.cards
        is_elsewhere = not cards.isAncestorOf(self._editor.window().focusWidget())
        if not (is_elsewhere and cards.changes.isVisible()):
            self.choosing.toggle_changes(cards.pick)
        cards.take_focus()

    def _toggle_changes(self, pick: int) -> None:
        self.choosing.toggle_changes(pick)
        self.panel.cards.reveal_work()

    def _edit_pick(self) -> None:
        self._edit(self.panel.cards.pick)

    def _edit(self, pick: int) -> None:
        self.choosing.edit(pick)
        self.panel.cards.take_focus()

    def _switch_focus(self) -> None:
        if not self._editor.hasFocus():
            self._editor.setFocus()
        elif self.choosing.current:
            self.panel.cards.take_focus()
        elif self.rewriting.phase is Phase.ASKING:
            self.panel.download_button.setFocus()
        elif self.panel.sample_button.isVisible():
            self.panel.sample_button.setFocus()
        else:
            self.focus_passed.emit()

    def _tell_saved(self, problem: str) -> None:
        lead = "The text is as you left it, but your choice was not kept"
        self._save_problem = f"{lead}: {problem}" if problem else ""
        self._refresh()
