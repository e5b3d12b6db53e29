"""Exporting, importing and removing styles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.errors import InputError
from assistant.styles.archive import SUFFIX
from assistant.styles.installing import require_free
from assistant.styles.pool import folders
from assistant.workers.client import Worker
from assistant.workers.style_messages import ExportStyle, Imported, ImportStyle, RemoveStyle
from ui.names import title_of
from ui.questions import ask, ask_for_text, confirm, tell
from ui.styles.selection import StyleSelection
from ui.styles.style_job import StyleJob
from ui.wording import sentence

_KINDS = f"Inkshift styles (*{SUFFIX});;All files (*)"
_Request = ExportStyle | ImportStyle | RemoveStyle


class Sharing(QObject):
    told = Signal(str)

    def __init__(
        self, selection: StyleSelection, make_worker: Callable[[], Worker], window: QWidget
    ) -> None:
        super().__init__(window)
        self._selection = selection
        self._make_worker = make_worker
        self._window = window

    @property
    def is_busy(self) -> bool:
        return any(job.is_running for job in self.findChildren(StyleJob))

    def export(self, name: str) -> None:
        if not self._selection.offers([name]):
            return
        title, with_pairs = title_of(name), False
        if self._selection.styles[name].pairs_file.is_file():
            question = (
                f"Put the examples that “{title}” learned from into the file? The style works "
                "without them, and whoever gets the file could read them."
            )
            answer = ask(self._window, question, "&Leave Them Out", destructive="&Include Them")
            if answer is None:
                return
            with_pairs = answer == "Include Them"
        path, _ = QFileDialog.getSaveFileName(self._window, "Export Style", name + SUFFIX, _KINDS)
        if path:
            request = ExportStyle(name, Path(path).absolute(), with_pairs)
            self._run(request, f"Exporting “{title}”…", f"Exported “{title}” to {path}")

    def import_file(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self._window, "Import Style", "", _KINDS)
        if path:
            self._run(ImportStyle(Path(path).absolute()), "Importing the style…")

    def remove(self, name: str) -> None:
        question = f"Remove “{name}” and the examples that it learned from? This cannot be undone."
        if confirm(self._window, question, "&Remove"):
            self._run(RemoveStyle(name), f"Removing “{name}”…", f"Removed “{name}”.")

    def stop(self) -> None:
        for job in self.findChildren(StyleJob):
            job.stop()

    def _run(self, request: _Request, doing: str, done: str = "") -> None:
        job = StyleJob(self._make_worker, self)
        job.replied.connect(self._adopt)
        job.ended.connect(partial(self._end, request, done))
        job.ended.connect(job.deleteLater)
        job.start(request)
        self.told.emit(doing)

    def _adopt(self, reply: object) -> None:
        if isinstance(reply, Imported):
            self._selection.pick(reply.name)
            self.told.emit(f"Imported “{reply.name}”, which is now in use.")

    def _end(self, request: _Request, done: str, problem: str) -> None:
        self._selection.refresh()
        if not problem:
            if done:
                self.told.emit(done)
            return
        self.told.emit("")
        # The name is the cause if `require_free` says just the same of one that is taken.
        if isinstance(request, ImportStyle) and problem in map(_refusal, folders()):
            self._rename(request.path, problem)
        else:
            tell(self._window, sentence(problem))

    def _rename(self, path: Path, problem: str) -> None:
        name = ""
        while problem:
            question = f"{sentence(problem)}\n\nImport it under this name:"
            if not (name := ask_for_text(self._window, question, name)):
                return
            problem = _refusal(name)
        self._run(ImportStyle(path, name), "Importing the style…")


def _refusal(name: str) -> str:
    """Why a new style cannot have this name, or nothing."""
    try:
        require_free(name)
    except InputError as error:
        return str(error)
    return ""
