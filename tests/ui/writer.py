"""Uses the window as a person would: with keys and clicks."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from assistant.userdata.choices.store import ChoiceStore
from assistant.workers.client import Job
from tests.ui.typist import Typist
from ui.application import build_window
from ui.dictation.controls import REAL_SPEECH
from ui.documents.open_file import OpenFile
from ui.preferences import Preferences
from ui.review.rewriting import Phase
from ui.writing.editor import selected_text
from ui.writing.marks import Layer


class _Unanswered:
    """In place of the scoring worker, so that a test which needs no scores starts no process."""

    submit = Job

    def close(self):
        pass


class Writer(Typist):
    def __init__(
        self, qtbot, worker, scoring_worker=None, *, file=None, patience_seconds=60, speech=None
    ):
        super().__init__(qtbot)
        self.worker = worker
        self.patience_seconds = patience_seconds
        self.scoring_worker = scoring_worker or _Unanswered()
        self.file = file
        self.window = build_window(worker, self.scoring_worker, speech or REAL_SPEECH)
        self.review = self.window.review
        self.editor = self.window.editor
        self.view = self.review.view
        self.panel = self.view.panel

    def __enter__(self):
        self.window.resize(1024, 640)
        with self.qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self.window.begin(self.file and OpenFile.read(self.file))
        return self

    def __exit__(self, *error):
        self.window.dictation.session.cancel()
        self.review.clear()
        self.editor.document().setModified(False)
        self.window.close()
        self.window.deleteLater()
        self.worker.close()
        self.scoring_worker.close()

    @property
    def text(self):
        return self.editor.text()

    @property
    def result(self):
        return self.view.editor.text() if self.view.editor.isVisible() else None

    @property
    def candidates(self):
        """Of the open sentence, once they have come."""
        self.wait_for_alternatives()
        return [row for row in self.panel.candidates if row.isVisible()]

    @property
    def highlighted(self):
        QApplication.processEvents()
        return "".join(self.marked(Layer.SENTENCE))

    @property
    def choices(self):
        self.review.replacing.settle()
        self.review.recording.wait()
        return ChoiceStore().all()

    @property
    def status(self):
        return self.window.statusBar().currentMessage()

    @property
    def underlined(self):
        """Once the text has been checked."""
        self.wait_until(lambda: self.window.live.is_idle)
        return [advice.words for _, advice in self.window.fixes.underlines.shown]

    def marked(self, layer):
        return [selected_text(cursor) for cursor in self.editor.marks.cursors[layer]]

    def marked_in_result(self, layer):
        QApplication.processEvents()
        return [selected_text(cursor) for cursor in self.view.editor.marks.cursors[layer]]

    def click_on(self, words):
        """In the result."""
        result = self.view.editor
        found = result.document().find(words)
        place = result.cursorRect(result.cursor_over(*[found.position() - 1] * 2)).center()
        self.qtbot.mouseClick(result.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def prefer(self, **options):
        """As the Preferences dialog does it."""
        Preferences().remember(replace(Preferences().options(), **options))
        self.window.dialogs.preferences_changed.emit()

    def click(self, widget):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def select(self, words):
        self.editor.moveCursor(QTextCursor.MoveOperation.Start)
        assert self.editor.find(words)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=self.patience_seconds * 1000)

    def wait_for(self, phase=Phase.IDLE):
        self.wait_until(lambda: self.review.rewriting.phase is phase)

    def wait_for_alternatives(self, view=None):
        self.wait_until(lambda: not (view or self.view).sentence_jobs.is_finding_more)

    def pick(self, rank):
        """For the open sentence, or else the first that changed."""
        if not self.review.rewriting.review.sentence:
            self.press("F8")
        self.wait_for_alternatives()
        self.press(f"Ctrl+{rank}")

    def start(self, text):
        self.editor.setPlainText(text)
        self.press("Ctrl+Return")

    def rewrite(self, text):
        self.start(text)
        self.wait_for()

    def accept(self, text):
        """Rewrite it, and put the result in its place."""
        self.rewrite(text)
        self.press("Ctrl+Shift+R")
