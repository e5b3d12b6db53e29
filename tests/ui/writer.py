"""Uses the window as a person would: with keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication

from ui.application import build_window
from ui.editor import selected_text
from ui.rewriting import Phase


class Writer:
    def __init__(self, qtbot, worker, patience_seconds=60):
        self.qtbot = qtbot
        self.worker = worker
        self.patience_seconds = patience_seconds
        self.window = build_window(worker)
        self.editor = self.window.editor
        self.panel = self.window.panel

    def __enter__(self):
        self.window.resize(1024, 640)
        with self.qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        return self

    def __exit__(self, *error):
        self.editor.document().setModified(False)
        self.window.close()
        self.window.deleteLater()
        self.worker.close()

    @property
    def text(self):
        return self.editor.text()

    @property
    def cards(self):
        return [card for card in self.panel.cards.cards if card.isVisible()]

    @property
    def highlighted(self):
        return "".join(selected_text(each.cursor) for each in self.editor.extraSelections())

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            keys = QKeySequence(shortcut)[0]
            self.qtbot.keyClick(QApplication.focusWidget(), keys.key(), keys.keyboardModifiers())

    def type(self, text):
        self.qtbot.keyClicks(self.editor, text)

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
        self.wait_until(lambda: self.window.rewriting.phase is phase)

    def start(self, text):
        self.editor.setPlainText(text)
        self.press("Ctrl+Return")

    def rewrite(self, text):
        self.start(text)
        self.wait_for()
