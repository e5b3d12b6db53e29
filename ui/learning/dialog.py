"""The Train on My Choices dialog."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from assistant.training.reports import TimedProgress, in_words, outcome_of
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.learning.report import Report
from ui.learning.training import Step, Training
from ui.notes import Problem
from ui.progress import ProgressRow
from ui.styles.dialog_parts import (
    SteppedDialog,
    button_row,
    prepare,
    push_button,
    rename,
    scrolling,
    text_label,
)
from ui.wording import sentence


class TrainDialog(SteppedDialog):
    """Closing it during training only hides it."""

    def __init__(
        self, make_worker: Callable[[], Worker], options: Callable[[], Options], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._options = options
        self._step: Step | None = None
        self.training = training = Training(make_worker, self)
        self.title = text_label("", 1.2, bold=True)
        self.problem = Problem()
        self.report = Report()
        self.page = scrolling("Report", self.report)
        self.cancel = QAction("Cancel", self)
        self.progress = ProgressRow(self.cancel)
        self.time_left = text_label("")
        self.versions_button = push_button("&Versions…")
        self.close_button = push_button("Close")
        self.next_button = push_button("&Train")

        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.title)
        layout.addWidget(self.problem)
        layout.addWidget(self.page, 1)
        layout.addWidget(self.progress)
        buttons = self.versions_button, self.close_button, self.next_button
        layout.addLayout(button_row(*buttons, left=self.time_left))
        self.have_no_default()
        prepare(self, "Train on My Choices", 680, 500)

        for signal, slot in (
            (training.changed, self._present),
            (self.cancel.triggered, self._cancel),
            (self.close_button.clicked, self.reject),
            (self.next_button.clicked, self._go_on),
            (self.finished, self._put_away),
        ):
            signal.connect(slot)

    def refresh(self) -> None:
        """Shows the style in use, unless a run is under way or its report has not been read."""
        if not self.training.has_news:
            self.training.check(self._options())

    def stop(self) -> None:
        self.training.put_away()
        self.close()

    def _go_on(self) -> None:
        if self.training.step is Step.ASKING:
            self.training.train()
        else:
            self.training.failure = ""
            self.training.check(self._options())

    def _cancel(self) -> None:
        if self.training.is_training:
            self.training.cancel()
        else:
            self.reject()

    def _put_away(self) -> None:
        if not self.training.is_training:
            self.training.put_away()

    def _present(self) -> None:
        training, progress = self.training, self.training.progress
        self.report.present(training)
        self.progress.present(progress)
        self.problem.tell("\n".join(_problems(training)))
        left = in_words(progress.seconds_left) if isinstance(progress, TimedProgress) else ""
        self.time_left.setText(left and f"{left.capitalize()} left")
        if training.step is not self._step:
            self._step = training.step
            self._turn_page()

    def _turn_page(self) -> None:
        training, step = self.training, self.training.step
        self.title.setText(_title(training))
        self.page.verticalScrollBar().setValue(0)
        rename(self.next_button, _onward(training))
        rename(self.close_button, "Keep Writing" if training.is_training else "Close")
        self.next_button.setVisible(step in (Step.ASKING, Step.REFUSED))
        self.versions_button.setVisible(not training.is_training)
        (self.next_button if step is Step.ASKING else self.close_button).setFocus()


def _title(training: Training) -> str:
    if training.outcome:
        return outcome_of(training.outcome, training.name)
    return f"{'Training' if training.is_training else 'Train'} {training.name} on your choices"


def _onward(training: Training) -> str:
    if training.step is Step.REFUSED:
        return "Check &Again"
    if training.download and training.download.size_bytes:
        return "&Download and Train"
    return "&Resume" if training.estimate and training.estimate.resumes else "&Train"


def _problems(training: Training) -> list[str]:
    problems = list(training.notices)
    if training.failure:
        problems.append(f"Training was cut short: {training.failure}. Your choices are safe.")
    if training.refusal and training.refusal != training.failure:
        problems.append(sentence(training.refusal))
    return problems
