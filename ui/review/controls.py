"""The window's result pane: starts rewrites, and answers Copy and Replace."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.buttons import Button, Look
from ui.commands import Commands
from ui.preferences import Preferences
from ui.questions import ask
from ui.review.recording import Recording
from ui.review.replacing import Replacing
from ui.review.result_view import ResultView
from ui.review.rewriting import Phase
from ui.review.sentence import Status
from ui.review.undoing import Undoing
from ui.widgets import keys
from ui.wording import count
from ui.writing.editor import Editor
from ui.writing.rich_text import clipboard_data

SAMPLE = (
    "cant make it tmrw, tell Priya its $4,200 not $420\n\n"
    "the new numbers look kinda off tbh. can u double check em before friday?\n"
)


class ReviewControls(QObject):
    changed = Signal()
    told = Signal(str)
    focus_passed = Signal()  # the keyboard is to leave the panes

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
        self.view = ResultView(editor, commands.review, worker)
        self.rewriting = self.view.rewriting
        self.recording = Recording(store, preferences.paused, self)
        self.replacing = Replacing(editor, self.rewriting, self.recording)
        Undoing(editor, self.view, commands.undo, commands.redo)
        self.replace_button = Button(commands.review.replace, "Replace", "arrow-left-to-line")
        self.copy_button = Button(commands.review.copy, "Copy", "copy")
        self.sample_button = Button(commands.sample, "Try a Sample")
        self.undo_button = Button(commands.undo, "Undo", "undo-2")
        self.models_button = Button(
            commands.preferences, "Choose a Smaller Model…", look=Look.QUIET
        )
        for button in (self.sample_button, self.undo_button, self.models_button):
            self.view.buttons.insertWidget(self.view.buttons.count() - 1, button)
        self._editor = editor
        self._commands = commands
        self._options = options
        self._is_copied = False
        for signal, slot in (
            (commands.rewrite.triggered, self._rewrite),
            (commands.rewrite_sentence.triggered, self._rewrite_sentence),
            (commands.rewrite_document.triggered, partial(self._start, None)),
            (commands.sample.triggered, self._try_sample),
            (commands.switch_focus.triggered, self._switch_focus),
            (commands.review.copy.triggered, self._copy),
            (commands.review.replace.triggered, self._replace),
            (self.view.editor.taken, self.recording.note_use),
            (self.recording.saved, self._tell_saved),
            (self.rewriting.told, self.told),
            (self.replacing.changed, self._choose_idle_message),
            (self.replacing.undone, lambda: self.rewriting.reconsider(options())),
            (self.view.editor.edited, self._forget_copy),
            (self.view.changed, self._refresh),
        ):
            signal.connect(slot)
        self._choose_idle_message()

    @property
    def is_up_to_date(self) -> bool:
        """Whether there is a finished result of the text as it stands."""
        return self._commands.review.copy.isEnabled() and not self.rewriting.is_outdated

    def place(self) -> int:
        """Where in the editor the sentence being worked on is: the open one, or the caret's."""
        if (review := self.rewriting.review) and review.current is not None:
            start, end, _ = review.source_span(review.current)
            return (start + end) // 2
        return self._editor.textCursor().selectionStart()

    def is_ready_to_save(self) -> bool:
        """One who saves with a result in sight may well take it to be what is saved."""
        if not self._has_unused_result():
            return True
        question = "The result is not in your text yet. Replace your text with it before saving?"
        return self._settle(question, "&Replace and Save", "Save &Without It")

    def may_discard(self) -> bool:
        """A result can be made again, but not the user's work on it."""
        review = self.rewriting.review
        if not (review and self._has_unused_result() and review.decided()):
            return True
        question = "Your work on the result has not been copied. Put it into your text?"
        return self._settle(question, "&Replace", "&Discard It")

    def clear(self) -> None:
        self.view.other_problem = ""
        self.replacing.settle()
        self.replacing.forget()
        self.rewriting.clear()

    def _has_unused_result(self) -> bool:
        review = self.rewriting.review
        return bool(review and review.changed) and not self._is_copied

    def _settle(self, question: str, replace: str, leave: str) -> bool:
        answer = ask(self._editor, question, replace, destructive=leave)
        if answer == replace.replace("&", ""):
            self.rewriting.cancel()
            self.replacing.replace()
        return answer is not None

    def _choose_idle_message(self) -> None:
        self.view.idle_message = (
            "Say it in any style",
            f"Write or paste your text, pick a style, and press Rewrite ({keys('Ctrl+Return')}). "
            "The whole result appears here, ready to copy.\n\n"
            "Your own text changes only if you press Replace.",
        )
        if self.replacing.is_fresh:
            self.view.idle_message = "Replaced", "The result is now in your text."
        self.view.refresh()

    def _refresh(self) -> None:
        commands, phase = self._commands, self.rewriting.phase
        is_empty, is_idle = self._editor.document().isEmpty(), phase is Phase.IDLE
        for action in (commands.rewrite, commands.rewrite_sentence, commands.rewrite_document):
            action.setEnabled(not is_empty and phase is not Phase.INSTALLING)
        is_replaced = self.replacing.is_fresh and is_idle and not self.rewriting.review
        if is_replaced:
            commands.review.copy.setEnabled(True)
        self.sample_button.setVisible(is_empty and is_idle)
        self.undo_button.setVisible(is_replaced)
        self.models_button.setVisible(phase is Phase.ASKING and self._options().model != "quick")
        look = Look.PRIMARY if self.is_up_to_date else Look.PLAIN
        self.copy_button.restyle(look, "check" if self._is_copied else "copy")
        self.changed.emit()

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
        # The selection would hide the marks.
        caret = self._editor.textCursor()
        if caret.hasSelection():
            caret.clearSelection()
            self._editor.setTextCursor(caret)
        self.view.other_problem = ""
        self.rewriting.start(self._options(), scope)

    def _try_sample(self) -> None:
        self._editor.paste_text(SAMPLE)
        self._editor.setFocus()
        self._start(None)

    def _copy(self) -> None:
        review, news = self.rewriting.review, "Copied."
        text = (self.view.editor if review else self._editor).text()
        QApplication.clipboard().setMimeData(clipboard_data(text, formatted=True))
        if review:
            self.recording.record(review)
            if doubtful := review.counts[Status.DOUBTFUL]:
                news = f"Copied, with {count(doubtful, 'sentence')} still marked to check."
        self._is_copied = True
        self.told.emit(news)
        self._refresh()

    def _replace(self) -> None:
        self.replacing.replace()
        self._editor.setFocus()

    def _forget_copy(self) -> None:
        self._is_copied = False
        self.copy_button.restyle(self.copy_button.look, "copy")

    def _switch_focus(self) -> None:
        """From the text to the result, the open sentence, the toolbar, and back."""
        view, focused = self.view, self._editor.window().focusWidget()
        asking = (view.download_button, self.sample_button, view.editor)
        if focused is self._editor and (shown := [each for each in asking if each.isVisible()]):
            shown[0].setFocus()
        elif focused is view.editor and view.panel.isVisible():
            view.panel.take_focus()
        elif focused in (self._editor, *asking) or view.panel.isAncestorOf(focused):
            self.focus_passed.emit()
        else:
            self._editor.setFocus()

    def _tell_saved(self, problem: str) -> None:
        self.view.other_problem = problem and f"your choices were not kept: {problem}"
        self.view.refresh()
