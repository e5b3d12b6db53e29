"""The Models page: lists, downloads and removes models, all through the worker."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMessageBox, QPushButton, QVBoxLayout, QWidget

from assistant.models.disk import format_size
from assistant.models.installation import State
from assistant.models.listing import Listing
from assistant.models.manifest import MODELS
from assistant.results import Progress
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import (
    Crashed,
    Failed,
    InstallModel,
    ListModels,
    Outcome,
    RemoveModel,
    Reply,
)
from ui.jobs import JobRunner
from ui.notes import Problem, hint
from ui.progress import ProgressRow
from ui.settings.model_table import ModelTable

_WAITING = "If a rewrite is under way, this waits for it to end."
_DOWNLOADING = "You can close Preferences and keep writing. Rewrites wait until this ends."
_ACTIONS = {State.INCOMPLETE: "Resume", State.OUTDATED: "Update", State.DAMAGED: "Repair"}


class ModelsPage(QWidget):
    changed = Signal()  # a download or a removal has ended

    def __init__(self, worker: Worker, options: Callable[[], Options]) -> None:
        super().__init__()
        self.request: ListModels | InstallModel | RemoveModel | None = None
        self._options = options
        self._listings: dict[str, Listing] = {}
        self._jobs = JobRunner(worker, self)
        self._cancel = QAction("Cancel", self)
        self.table = ModelTable()
        self.download_button = QPushButton()
        self.remove_button = QPushButton("&Remove…")
        self.remove_button.setAccessibleName("Remove model")
        self.note = hint("")
        self.progress = ProgressRow(self._cancel)
        self.problem = Problem()

        buttons = QHBoxLayout()
        buttons.addWidget(self.note, 1)
        buttons.addWidget(self.download_button)
        buttons.addWidget(self.remove_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 20, 24, 20)
        layout.setSpacing(12)
        layout.addWidget(self.table, 1)
        layout.addLayout(buttons)
        layout.addWidget(self.progress)
        layout.addWidget(self.problem)

        self._jobs.replied.connect(self._receive)
        self._cancel.triggered.connect(self._end)
        self.table.currentItemChanged.connect(self._offer)
        self.download_button.clicked.connect(self._download)
        self.remove_button.clicked.connect(self._ask_to_remove)
        self._start(None)

    def showEvent(self, event: QShowEvent) -> None:
        if self.request is None:
            self._start(ListModels(self._options()))
        super().showEvent(event)

    def _start(self, request: ListModels | InstallModel | RemoveModel | None) -> None:
        self.request = request
        if request:
            self._jobs.start(request)
        if isinstance(request, InstallModel | RemoveModel):
            self.problem.tell("")
            doing = "Installing…" if isinstance(request, InstallModel) else "Removing…"
            self.table.set_state(request.name, doing)
            self.table.setFocus()  # The button that has it is about to be disabled.
            self.progress.present(Progress("Starting"))
        else:
            if self.progress.isAncestorOf(self.focusWidget() or self):
                self.table.setFocus()
            self.progress.present(None)
        self._offer()

    def _end(self) -> None:
        self._jobs.abandon()
        if isinstance(self.request, InstallModel | RemoveModel):
            self._start(ListModels(self._options()))
            self.changed.emit()
        else:
            self._start(None)

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            match reply:
                case Listing():
                    self._listings[reply.name] = reply
                    self.table.present(reply)
                case Progress():
                    self.progress.present(_with_sizes(reply))
                    self.note.setText(_DOWNLOADING)
                case Failed(message) | Crashed(message):
                    self.problem.tell(message)
            if isinstance(reply, Outcome):
                self._end()

    def _offer(self) -> None:
        model = MODELS[self.table.current_name()]
        listing = None if self.request else self._listings.get(model.name)
        action = _ACTIONS.get(listing.state, "Download") if listing else "Download"
        self.download_button.setText(action.replace("D", "&D"))
        self.download_button.setAccessibleName(f"{action} model")
        self.download_button.setEnabled(listing is not None and listing.state is not State.READY)
        self.remove_button.setEnabled(listing is not None and listing.disk_bytes > 0)
        if self.request is None:
            self.note.setText(f"{model.repository}, under the {model.licence} licence")
        elif self.note.text() != _DOWNLOADING or isinstance(self.request, ListModels):
            self.note.setText(_WAITING)

    def _download(self) -> None:
        self._start(InstallModel(self.table.current_name(), self._options()))

    def _ask_to_remove(self) -> None:
        name = self.table.current_name()
        box = QMessageBox(QMessageBox.Icon.Question, "Remove Model", "", parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Remove the model “{name.capitalize()}”?")
        box.setInformativeText(
            f"Its files take {format_size(self._listings[name].disk_bytes)}. "
            f"Using it again may need a download of {format_size(MODELS[name].size)}."
        )
        remove = box.addButton("&Remove", QMessageBox.ButtonRole.DestructiveRole)
        remove.clicked.connect(partial(self._remove, name))
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def _remove(self, name: str) -> None:
        self._start(RemoveModel(name))


def _with_sizes(progress: Progress) -> Progress:
    if not (progress.total and progress.activity.startswith("Downloading")):
        return progress
    sizes = f"{format_size(progress.done)} of {format_size(progress.total)}"
    return Progress(f"{progress.activity}: {sizes}", progress.done, progress.total)
