"""The General page: spelling, number of candidates, model and device."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from assistant.userdata.options import MAX_CANDIDATES, Options
from assistant.workers.client import Worker
from assistant.workers.messages import Check, Failed, Reply
from ui.jobs import JobRunner
from ui.names import offer_bases
from ui.notes import Problem
from ui.settings.form import lay_out

_SPELLINGS = {"auto": "Follow my own", "us": "US (color, organize)", "uk": "UK (colour, organise)"}
_DEVICES = {"auto": "Automatic", "cpu": "CPU", "gpu": "GPU"}


class GeneralPage(QWidget):
    edited = Signal(str, object)  # a field of `Options`, and its value

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.spelling = self._picker("spelling", _SPELLINGS)
        self.candidates = QSpinBox(minimum=1, maximum=MAX_CANDIDATES)
        self.candidates.setKeyboardTracking(False)
        self.candidates.valueChanged.connect(partial(self.edited.emit, "candidates"))
        self.model = self._picker("model", {})
        self.device = self._picker("device", _DEVICES)
        self.problem = Problem()
        self._checked_device = ""
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

        rows = (
            ("&Spelling", self.spelling, "For rewrites and underlines. Names are not respelled."),
            (
                "C&andidates",
                self.candidates,
                "The most wordings to offer for a sentence.",
            ),
            ("M&odel", self.model, "Best writes better. Quick is faster and needs less memory."),
            ("&Device", self.device, "Automatic takes an NVIDIA GPU that has room, else the CPU."),
        )
        lay_out(self, rows, self.problem)

    def present(self, options: Options) -> None:
        offer_bases(self.model)
        for picker, value in (
            (self.spelling, options.spelling),
            (self.model, options.model),
            (self.device, options.device),
        ):
            with QSignalBlocker(picker):
                picker.setCurrentIndex(picker.findData(value))
        with QSignalBlocker(self.candidates):
            self.candidates.setValue(options.candidates)
        if options.device != self._checked_device:
            self._checked_device = options.device
            self._jobs.abandon()
            self.problem.tell("")
            if options.device == "gpu":  # Its absence is better told now than at the next rewrite.
                self._jobs.start(Check(options))

    def _picker(self, name: str, titles: dict[str, str]) -> QComboBox:
        picker = QComboBox()
        for value, title in titles.items():
            picker.addItem(title, value)
        picker.currentIndexChanged.connect(partial(self._pick, name, picker))
        return picker

    def _pick(self, name: str, picker: QComboBox, index: int) -> None:
        self.edited.emit(name, picker.itemData(index))

    def _receive(self, replies: list[Reply]) -> None:
        if isinstance(outcome := replies[-1], Failed):
            self.problem.tell(outcome.message)
