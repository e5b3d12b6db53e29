"""New, Open, Save and Save As, with the questions that keep text from being lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from assistant.errors import InkshiftError
from assistant.saving import digest_of, has_changed, is_read_only
from assistant.speech.formats import SUFFIXES, is_audio
from assistant.text.documents.output import (
    WouldBeMisread,
    as_saved,
    destination_for,
    require_openable,
)
from assistant.text.documents.plain import CannotEncode, PlainDocument
from ui.commands import Commands
from ui.documents.open_file import OpenFile
from ui.questions import ask, tell
from ui.wording import sentence
from ui.writing.editor import Editor

_TEXT = "Text and Markdown (*.txt *.md *.markdown)"
_WORD = "Word document (*.docx)"
_ANY = "All files (*)"
_OPENABLE = "Documents (*.txt *.md *.markdown *.docx *.tex *.html *.htm *.eml)"
AUDIO = f"Audio (*{' *'.join(SUFFIXES)})"


class Files(QObject):
    """The methods that return a bool say whether the user's text is safe to leave."""

    loaded = Signal()
    saved = Signal()
    audio_opened = Signal(object)  # its path; its words belong in the text that is open

    def __init__(self, editor: Editor, commands: Commands) -> None:
        super().__init__(editor)
        self.file = OpenFile()
        self.may_interrupt: Callable[[], bool] = lambda: True  # whatever is still adding text
        self.is_ready_to_save: Callable[[], bool] = lambda: True
        self._editor = editor
        self._reworded: set[str] | None = set()  # None for a recovered text, whose past is unknown
        self._tracking = commands.track_changes
        self._tracking.setEnabled(False)
        self._tracking.triggered.connect(self._mark_modified)
        commands.new.triggered.connect(self.new)
        commands.open.triggered.connect(self.choose)
        commands.save.triggered.connect(lambda: self.is_ready_to_save() and self.save())
        commands.save_as.triggered.connect(lambda: self.is_ready_to_save() and self.save_as())

    @property
    def is_unsaved(self) -> bool:
        document = self._editor.document()
        return document.isModified() and not (self.file.path is None and document.isEmpty())

    @property
    def track_changes(self) -> bool:
        return self._tracking.isChecked()

    def load(self, file: OpenFile, unsaved: str | None = None, track_changes: bool = False) -> None:
        self._adopt(file, track_changes)
        self._reworded = set() if unsaved is None else None
        self._editor.load(file.document.text if unsaved is None else unsaved)
        self._editor.document().setModified(unsaved is not None)
        self.loaded.emit()

    def note_reworded(self, words: set[str]) -> None:
        if self._reworded is not None:
            self._reworded |= words

    def new(self) -> None:
        if self.may_discard():
            self.load(OpenFile())

    def choose(self) -> None:
        folder = str(self.file.path.parent) if self.file.path else ""
        kinds = f"{_OPENABLE};;{AUDIO};;{_ANY}"
        name, _ = QFileDialog.getOpenFileName(self._editor, "Open", folder, kinds)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        if is_audio(path):
            self.audio_opened.emit(path)
            return
        try:
            file = OpenFile.read(path)
        except InkshiftError as error:
            tell(self._editor, sentence(str(error)))
        else:
            self.switch_to(file)

    def switch_to(self, file: OpenFile) -> None:
        if self.file.is_same(file):
            # It is open already. Only what another program wrote is worth loading.
            if file.digest != self.file.digest and self.may_interrupt() and not self.is_unsaved:
                self.load(file)
        # The question may lead to the text being saved over the very file that is to be opened.
        elif self.may_discard() and not self.file.is_same(file):
            self.load(file)

    def save(self) -> bool:
        if self.file.path is None:
            return self.save_as()
        if is_read_only(self.file.path):
            question = f"“{self.file.name}” is read-only. Save your text under another name?"
            return ask(self._editor, question, "&Save As…") is not None and self.save_as()
        if has_changed(self.file.path, self.file.digest):
            question = (
                f"Another program has changed “{self.file.name}”. "
                "Overwrite its changes, or save your text under another name?"
            )
            match ask(self._editor, question, "&Save As…", destructive="&Overwrite"):
                case "Save As…":
                    return self.save_as()
                case None:
                    return False
            return self._write(self.file.as_now_on_disk(), self.file.path)
        return self._write(self.file, self.file.path)

    def save_as(self) -> bool:
        kinds = (_WORD, _TEXT, _ANY) if self.file.document.is_word else (_TEXT, _ANY)
        proposal = str(self.file.path or "Untitled.txt")
        name, _ = QFileDialog.getSaveFileName(self._editor, "Save As", proposal, ";;".join(kinds))
        # The dialog has asked before replacing a file, this one included.
        return bool(name) and self._write(self.file.as_now_on_disk(), Path(name).absolute())

    def may_discard(self) -> bool:
        if not self.may_interrupt():
            return False
        if not self.is_unsaved:
            return True
        question = f"Save the changes to “{self.file.name}”?"
        answer = ask(self._editor, question, "&Save", destructive="&Discard")
        return self.save() if answer == "Save" else answer == "Discard"

    def _write(self, file: OpenFile, path: Path) -> bool:
        try:
            document = file.document if path == file.path else as_saved(file.document, path)
            tracks = self.track_changes and document.is_word
            digest = file.digest if document is file.document else None
            destination = destination_for(document, path, file.path, digest)
            content = document.encode(
                self._editor.text(), track_changes=tracks, reworded=self._reworded
            )
            require_openable(document, content, path)
            saved_beside = destination.save(content)
        except InkshiftError as error:
            plain = file.document if isinstance(file.document, PlainDocument) else None
            needs_utf8 = isinstance(error, CannotEncode | WouldBeMisread)
            if needs_utf8 and plain and not plain.codec.startswith("utf"):
                question = f"{sentence(str(error))} Save the file as UTF-8 instead?"
                agreed = ask(self._editor, question, "&Save") is not None
                return agreed and self._write(replace(file, document=plain.in_utf8()), path)
            tell(self._editor, sentence(str(error)))
            return False
        if saved_beside:
            tell(self._editor, sentence(saved_beside))
            return False
        self._adopt(OpenFile(document, path, digest_of(content)), tracks)
        self._editor.document().setModified(False)
        self.saved.emit()
        return True

    def _adopt(self, file: OpenFile, track_changes: bool) -> None:
        self.file = file
        self._tracking.setEnabled(file.document.is_word)
        self._tracking.setChecked(track_changes and file.document.is_word)

    def _mark_modified(self) -> None:
        self._editor.document().setModified(True)
