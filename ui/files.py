"""New, Open, Save and Save As, with the questions that keep text from being lost."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox

from assistant.errors import InkshiftError
from ui.editor import Editor
from ui.textfile import TextFile, read_text_file
from ui.wording import sentence

_FILTER = "Text and Markdown (*.txt *.md *.markdown);;All files (*)"
_Button = QMessageBox.StandardButton


class Files(QObject):
    """The methods that return a bool say whether the user's text is safe to leave."""

    loaded = Signal()
    saved = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._file: TextFile | None = None

    @property
    def name(self) -> str:
        return self._file.path.name if self._file else "Untitled"

    def load(self, file: TextFile | None) -> None:
        self._file = file
        self._editor.setPlainText(file.text if file else "")
        self._editor.document().setModified(False)
        self.loaded.emit()

    def new(self) -> None:
        if self.may_discard():
            self.load(None)

    def open(self) -> None:
        if not self.may_discard():
            return
        folder = str(self._file.path.parent) if self._file else ""
        name, _ = QFileDialog.getOpenFileName(self._editor, "Open", folder, _FILTER)
        if name:
            try:
                self.load(read_text_file(Path(name)))
            except InkshiftError as error:
                self._ask(sentence(str(error)), _Button.Ok)

    def save(self) -> bool:
        return self._write(self._file) if self._file else self.save_as()

    def save_as(self) -> bool:
        proposal = str(self._file.path) if self._file else "Untitled.txt"
        name, _ = QFileDialog.getSaveFileName(self._editor, "Save As", proposal, _FILTER)
        if not name:
            return False
        path = Path(name)
        return self._write(replace(self._file, path=path) if self._file else TextFile(path))

    def may_discard(self) -> bool:
        nothing_to_lose = self._file is None and self._editor.document().isEmpty()
        if nothing_to_lose or not self._editor.document().isModified():
            return True
        question = f"Save the changes to “{self.name}”?"
        answer = self._ask(question, _Button.Save | _Button.Discard | _Button.Cancel)
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def _write(self, file: TextFile) -> bool:
        try:
            self._file = file.save(self._editor.text())
        except UnicodeEncodeError as error:
            problem = f"{file.codec} has no character U+{ord(error.object[error.start]):04X}"
            if file.codec.startswith("utf"):
                self._ask(f"Cannot save, because {problem}.", _Button.Ok)
                return False
            question = f"This file’s encoding {problem}. Save it as UTF-8 instead?"
            agreed = self._ask(question, _Button.Save | _Button.Cancel) == _Button.Save
            return agreed and self._write(replace(file, codec="utf-8"))
        except InkshiftError as error:
            self._ask(sentence(str(error)), _Button.Ok)
            return False
        self._editor.document().setModified(False)
        self.saved.emit()
        return True

    def _ask(self, text: str, buttons: QMessageBox.StandardButton) -> int:
        box = QMessageBox(QMessageBox.Icon.Warning, "Inkshift", text, buttons, self._editor)
        box.setTextFormat(Qt.TextFormat.PlainText)
        answer = box.exec()
        box.deleteLater()
        return answer
