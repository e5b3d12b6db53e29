"""Keeps a draft of unsaved text and of work on the result, and brings it back after a crash."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from assistant.errors import InputError, StorageError
from assistant.text.documents.opening import parse_document
from assistant.text.documents.plain import new_document
from assistant.userdata.drafts.store import Draft, DraftStore, Wording
from assistant.userdata.options import Options
from ui.background import Background
from ui.documents.files import Files
from ui.documents.open_file import OpenFile
from ui.review.alignment import Placed
from ui.review.rewriting import Rewriting
from ui.review.sentence import Decision, Sentence
from ui.wording import sentence
from ui.writing.editor import Editor
from ui.writing.positions import Positions, from_units

_MILLISECONDS = 1000  # from an edit to its draft; further typing does not put it off


class Recovery(QObject):
    told = Signal(str)  # to stay in sight; nothing takes the last message away

    def __init__(
        self,
        editor: Editor,
        files: Files,
        rewriting: Rewriting,
        store: DraftStore,
        options: Callable[[], Options],
    ) -> None:
        super().__init__(editor)
        self._editor = editor
        self._files = files
        self._rewriting = rewriting
        self._store = store
        self._options = options
        self._failing = False
        self._disk = Background(self)
        self._disk.done.connect(self._report)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._keep)
        editor.edited.connect(self._schedule)
        editor.modificationChanged.connect(self._schedule)
        files.loaded.connect(self._erase_unless_unsaved)
        files.saved.connect(self._follow_save)
        rewriting.decided.connect(self._schedule)
        rewriting.interrupted.connect(self._schedule)

    def recover(self) -> None:
        problems: list[str] = []
        try:
            draft = self._store.recover(problems.append)
        except StorageError as error:
            draft, problems = None, [str(error)]
        if draft:
            try:
                name = str(draft.path)
                document = (
                    parse_document(draft.original, name) if draft.original else new_document()
                )
                file = OpenFile(document, draft.path, draft.digest)
            except InputError as error:
                # Saving it to its path now would replace a Word file with bare text.
                file = OpenFile()
                problems.append(f"its formatting could not be recovered: {error}")
            self._files.load(file, draft.text, draft.track_changes)
            news = "Inkshift did not close properly. Your unsaved text is back"
            if draft.wordings:
                self._rewriting.restore(self._options(), _placed(draft))
                news += ", with your changes to the result. Press Rewrite for the rest"
            problems.insert(0, news)
        self.told.emit("\n".join(map(sentence, problems)))

    def erase(self) -> None:
        """Waits, so that text which was saved or discarded never comes back."""
        self._timer.stop()
        self._disk.run(self._store.erase)
        self._disk.wait()

    def _follow_save(self) -> None:
        self.erase()
        if self._decided():  # The file does not hold those.
            self._keep()

    def _decided(self) -> list[Placed]:
        return self._rewriting.review.decided() if self._rewriting.review else []

    def _erase_unless_unsaved(self) -> None:
        if not self._files.is_unsaved:
            self.erase()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _keep(self) -> None:
        if self._disk.busy:
            self._timer.start()
        elif (decided := self._decided()) or self._files.is_unsaved:
            text, tracks = self._editor.mirror.copy(), self._files.track_changes
            self._disk.run(partial(self._write, text, self._files.file, tracks, decided))
        else:
            self._disk.run(self._store.erase)

    def _write(
        self, units: "array[int]", file: OpenFile, track_changes: bool, decided: Sequence[Placed]
    ) -> None:
        text, original = from_units(units), file.document.encode(file.document.text)
        at = Positions(text).offset_at
        wordings = tuple(Wording(at(start), at(end), own.text) for start, end, own in decided)
        self._store.write(Draft(text, file.path, original, file.digest, track_changes, wordings))

    def _report(self, problem: str) -> None:
        if problem:
            self.told.emit(sentence(f"unsaved text would not survive a crash: {problem}"))
        elif self._failing:
            self.told.emit("")
        self._failing = bool(problem)


def _placed(draft: Draft) -> list[Placed]:
    positions, placed = Positions(draft.text), []
    for start, end, text in draft.wordings:
        source = draft.text[start:end]
        own = Sentence(source, text, decision=Decision.KEPT if text == source else Decision.EDITED)
        placed.append(Placed(positions.of(start), positions.of(end), own))
    return placed
