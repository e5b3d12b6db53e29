"""Uses the window as a person would: with keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from assistant.userdata.choices.store import ChoiceStore
from assistant.workers.client import Job
from tests.ui.typist import Typist
from ui.application import build_window
from ui.dictation.controls import REAL_SPEECH
from ui.documents.open_file import OpenFile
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
        self.panel = self.review.panel

    def __enter__(self):
        self.window.resize(1024, 640)
        with self.qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self.window.begin(self.file and OpenFile.read(self.file))
        return self

    def __exit__(self, *error):
        self.window.dictation.session.cancel()
        self.editor.document().setModified(False)
        self.window.close()
        self.window.deleteLater()
        self.worker.close()
        self.scoring_worker.close()

    @property
    def text(self):
        return self.editor.text()

    @property
    def cards(self):
        return [card for card in self.panel.cards.cards if card.isVisible()]

    @property
    def highlighted(self):
        return "".join(self.marked(Layer.SENTENCE))

    @property
    def changes(self):
        rows = [row for row in self.panel.cards.changes.rows if row.isVisible()]
        return [row.accept_button.accessibleName().removeprefix("Accept: ") for row in rows]

    @property
    def choices(self):
        self.review.recording.wait()
        return ChoiceStore().all()

    @property
    def status(self):
        return self.window.statusBar().currentMessage()

    def marked(self, layer):
        return [selected_text(cursor) for cursor in self.editor.marks.cursors[layer]]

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

    def start(self, text):
        self.editor.setPlainText(text)
        self.press("Ctrl+Return")

    def rewrite(self, text):
        self.start(text)
        self.wait_for()
