"""Sends keys to whatever has the keyboard."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication


class Typist:
    def __init__(self, qtbot):
        self.qtbot = qtbot

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            keys = QKeySequence(shortcut)[0]
            self.qtbot.keyClick(QApplication.focusWidget(), keys.key(), keys.keyboardModifiers())

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)
