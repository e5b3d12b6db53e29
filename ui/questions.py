"""Message boxes. Their text is plain, because it may quote a file's name."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def tell(parent: QWidget, text: str) -> None:
    box = _box(parent, text, QMessageBox.StandardButton.Ok)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget, question: str, safe: str, *, destructive: str = "") -> str | None:
    """The text of the button that was pressed, without its "&", or None for Cancel."""
    box = _box(parent, question, QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(box.addButton(safe, QMessageBox.ButtonRole.AcceptRole))
    if destructive:
        box.addButton(destructive, QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    answers = {
        QMessageBox.ButtonRole.AcceptRole: safe.replace("&", ""),
        QMessageBox.ButtonRole.DestructiveRole: destructive.replace("&", ""),
    }
    answer = answers.get(box.buttonRole(box.clickedButton()))
    box.deleteLater()
    return answer


def _box(parent: QWidget, text: str, button: QMessageBox.StandardButton) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkshift", text, button, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
