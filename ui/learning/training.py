"""Runs training on the user's choices: estimates it, asks, trains, then reports."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from assistant.results import Fallback, Progress
from assistant.training.reports import (
    TimedProgress,
    TrainingStep,
    TuningEstimate,
    TuningOutcome,
    in_words,
)
from assistant.userdata.choices.readiness import style_of
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Download
from assistant.workers.style_messages import CheckTraining, Train
from ui.names import title_of
from ui.styles.style_job import StyleJob


class Step(Enum):
    IDLE = auto()
    CHECKING = auto()
    REFUSED = auto()
    ASKING = auto()
    TRAINING = auto()
    DONE = auto()


class Training(QObject):
    """Holds the state that the dialog shows, and emits `changed` when there is more to show."""

    changed = Signal()
    began = Signal()
    ended = Signal()  # in any way; even a run that is killed may just have made a version

    def __init__(self, make_worker: Callable[[], Worker], parent: QObject) -> None:
        super().__init__(parent)
        self.step = Step.IDLE
        self.options = Options()
        self.style = ""
        self.failure = ""  # why the last run was cut short, until the user has seen it
        self._forget()
        self._job = StyleJob(make_worker, self)
        self._job.replied.connect(self._receive)
        self._job.ended.connect(self._end)

    @property
    def is_training(self) -> bool:
        return self.step is Step.TRAINING

    @property
    def has_news(self) -> bool:
        return self.step in (Step.TRAINING, Step.DONE) or bool(self.failure)

    @property
    def subject(self) -> tuple[str, str]:
        return self.style, self.options.model

    @property
    def name(self) -> str:
        return f"“{title_of(self.style)}”"

    @property
    def status(self) -> str:
        """In a few words, for while the dialog is closed."""
        if self.outcome:
            kept = self.outcome.version is not None
            return f"{self.name} has learned from you" if kept else f"{self.name} is unchanged"
        if self.is_training and isinstance(self.progress, TimedProgress):
            return f"Training {self.name}: {in_words(self.progress.seconds_left)} left"
        if self.is_training:
            return f"Training {self.name}…"
        return f"Training {self.name} was cut short" if self.failure else ""

    def check(self, options: Options) -> None:
        self.options, self.style = options, style_of(options.style)
        self._forget()
        self._job.start(CheckTraining(options))
        self._enter(Step.CHECKING, Progress("Looking at your choices"))

    def train(self) -> None:
        """The user has seen the estimate, and agreed to any download."""
        self.failure = ""
        self._job.start(Train(self.options, self.download is not None))
        self._enter(Step.TRAINING, Progress("Starting"))
        self.began.emit()

    def cancel(self) -> None:
        if self.is_training:
            self._job.stop()
            self._end("")

    def put_away(self) -> None:
        """Ends whatever is under way, and drops the report with the user's sentences."""
        was_training = self.is_training
        self._job.stop()
        self.failure = ""
        self._forget()
        self._enter(Step.IDLE)
        if was_training:
            self.ended.emit()

    def _forget(self) -> None:
        self.progress: Progress | None = None
        self.refusal = ""
        self.estimate: TuningEstimate | None = None
        self.download: Download | None = None
        self.steps: tuple[TrainingStep, ...] = ()
        self.notices: tuple[str, ...] = ()
        self.outcome: TuningOutcome | None = None

    def _enter(self, step: Step, progress: Progress | None = None) -> None:
        self.step, self.progress = step, progress
        self.changed.emit()

    def _receive(self, reply: object) -> None:
        match reply:
            case TrainingStep(done=done):
                # A resumed run takes the steps after its checkpoint again.
                self.steps = (*(step for step in self.steps if step.done < done), reply)
                self.progress = reply
            case Fallback(message):
                self.notices += (message,)
            case Progress():
                self.progress = reply
            case TuningEstimate():
                self.estimate = reply
            case Download():
                self.download = reply
            case TuningOutcome():
                self.outcome = reply
        self.changed.emit()

    def _end(self, problem: str) -> None:
        if not self.is_training:
            self.refusal = problem
            self._enter(Step.REFUSED if problem else Step.ASKING)
            return
        if self.outcome:
            self._enter(Step.DONE)
        else:
            # Only a new estimate can say whether there is a checkpoint to resume from.
            self.failure = problem
            self.check(self.options)
        self.ended.emit()
