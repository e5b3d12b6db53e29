"""Answers the window's questions in place of the user, and keeps what was said."""

from PySide6.QtWidgets import QFileDialog, QMessageBox


class Dialogs:
    def __init__(self, monkeypatch, path):
        self.path = path
        self.answer = "Cancel"
        self.said = []
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._choose)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._choose)
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._press(box))

    def _choose(self, *arguments):
        return str(self.path), ""

    def _press(self, box):
        self.said.append(box.text())
        buttons = {button.text().replace("&", ""): button for button in box.buttons()}
        buttons["OK" if "OK" in buttons else self.answer].click()
