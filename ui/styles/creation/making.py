"""Runs the making of a style: checks its examples, asks, trains, then reports."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from assistant.errors import StorageError
from assistant.results import Fallback, Progress
from assistant.styles.installing import staging
from assistant.training.creation.spec import StyleSpec
from assistant.training.reports import (
    Created,
    CreationEstimate,
    HeldBackExample,
    MergePreview,
    MergeWeights,
    TimedProgress,
    in_words,
)
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Download
from assistant.workers.style_messages import CheckStyle, CreateStyle
from ui.styles.style_job import StyleJob


class Step(Enum):
    WRITING = auto()
    CHECKING = auto()
    ASKING = auto()
    TRAINING = auto()
    DONE = auto()


class Making(QObject):
    """Holds the state that the dialog shows, and emits `changed` when there is more to show."""

    changed = Signal()
    training_ended = Signal()  # in any way

    def __init__(self, make_worker: Callable[[], Worker], parent: QObject) -> None:
        super().__init__(parent)
        self.step = Step.WRITING
        self.spec = StyleSpec("")
        self.options = Options()
        self.problem = ""
        self._forget()
        self._job = StyleJob(make_worker, self)
        self._job.replied.connect(self._receive)
        self._job.ended.connect(self._end)

    @property
    def is_training(self) -> bool:
        return self.step is Step.TRAINING

    @property
    def status(self) -> str:
        """In a few words, for while the dialog is closed."""
        name = f"“{self.spec.name}”"
        if self.is_training and isinstance(self.progress, TimedProgress):
            return f"Making {name}: {in_words(self.progress.seconds_left)} left"
        if self.is_training:
            return f"Making {name}…"
        if self.step is Step.DONE:
            return f"{name} is ready"
        return f"{name} was not made" if self.problem else ""

    def check(self, spec: StyleSpec, options: Options) -> None:
        self.spec, self.options = spec, options
        self._forget()
        self._job.start(CheckStyle(spec, options))
        self._enter(Step.CHECKING, Progress("Checking the examples"))

    def train(self) -> None:
        """The user has seen the estimate, and agreed to any download."""
        self._job.start(CreateStyle(self.spec, self.options, self.download is not None))
        self._enter(Step.TRAINING, Progress("Starting"))

    def cancel(self) -> None:
        self._job.stop()
        self._settle(Step.DONE if self.is_training and self.created else Step.WRITING)

    def _forget(self) -> None:
        self.progress: Progress | None = None
        self.notice = ""  # of a slower way that training has had to take
        self.estimate: CreationEstimate | None = None
        self.download: Download | None = None
        self.weights: tuple[tuple[str, float], ...] = ()
        self.trials: tuple[HeldBackExample, ...] = ()
        self.created: Created | None = None

    def _enter(self, step: Step, progress: Progress | None = None, problem: str = "") -> None:
        self.step, self.progress, self.problem = step, progress, problem
        self.changed.emit()

    def _settle(self, step: Step, problem: str = "") -> None:
        was_training = self.is_training
        self._enter(step, problem=problem)
        if was_training:
            if step is not Step.DONE:
                # Staging erases the draft of a process that was killed, with the user's text.
                with suppress(StorageError), staging():
                    pass
            self.training_ended.emit()

    def _receive(self, reply: object) -> None:
        match reply:
            case Fallback(notice):
                self.notice = notice
            case Progress():
                self.progress = reply
            case CreationEstimate():
                self.estimate = reply
            case Download():
                self.download = reply
            case MergeWeights(weights):
                self.weights = weights
            case MergePreview(trials):
                self.trials = trials
            case Created():
                self.created, self.trials = reply, reply.trials
        self.changed.emit()

    def _end(self, problem: str) -> None:
        if self.created:
            self._settle(Step.DONE)
        elif self.step is Step.CHECKING and not problem:
            self._settle(Step.ASKING)
        else:
            self._settle(Step.WRITING, problem)
