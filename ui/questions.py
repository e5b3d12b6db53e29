"""Message boxes. Their text is plain, because it may quote a file's name."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLabel, QMessageBox, QWidget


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


def confirm(parent: QWidget, question: str, destructive: str) -> bool:
    """Enter cancels."""
    box = _box(parent, question, QMessageBox.StandardButton.Cancel)
    button = box.addButton(destructive, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is button


def ask_for_text(parent: QWidget, question: str, proposal: str) -> str:
    """Nothing for Cancel."""
    box = QInputDialog(parent)
    box.setWindowTitle("Inkshift")
    box.setLabelText(question.replace("&", "&&"))
    box.setTextValue(proposal)
    for label in box.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
    answer = box.textValue().strip() if box.exec() else ""
    box.deleteLater()
    return answer


def _box(parent: QWidget, text: str, button: QMessageBox.StandardButton) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkshift", text, button, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
