"""The pages of Train on My Choices: what it will take, how it is going, and how it turned out."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from assistant.models.disk import format_size
from assistant.training.reports import (
    RESUMES,
    TuningEstimate,
    TuningOutcome,
    device_in_words,
    in_words,
)
from ui.learning.curve import LossCurve
from ui.learning.training import Step, Training
from ui.names import base_title, title_of
from ui.styles.dialog_parts import empty, spaced_grid, text_label
from ui.styles.example_box import ExampleBox
from ui.wording import count, download_offer

_PURPOSE = (
    "Inkshift holds some of your choices back, and trains on the rest. It keeps the result only "
    "if that does better on those held back, and no worse at keeping facts. You can write and "
    "rewrite meanwhile, and roll back afterwards."
)
_MEANWHILE = "You can close this and go on writing and rewriting. Training goes on."


class Report(QVBoxLayout):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Step | None = None
        self._parts = QVBoxLayout()
        self.curve = LossCurve()
        self.setSpacing(10)
        self.addLayout(self._parts)
        self.addWidget(self.curve)
        self.addStretch(1)

    def present(self, training: Training) -> None:
        self.curve.present(training.steps)
        self.curve.setVisible(bool(training.steps))
        if training.step is not self._shown:
            self._shown = training.step
            empty(self._parts)
            for part in _parts(training):
                self._parts.addWidget(part)


def _parts(training: Training) -> Iterator[QWidget]:
    if training.step is Step.DONE and training.outcome:
        yield from _outcome(training.outcome)
    elif training.is_training:
        yield text_label(_MEANWHILE)
    elif training.step is Step.ASKING and (estimate := training.estimate):
        yield _plan(estimate)
        download = training.download
        offer = download_offer(download) if download and download.size_bytes else []
        resumes = [RESUMES] if estimate.resumes else []
        yield from map(text_label, (*resumes, *estimate.notes, _PURPOSE, *offer))
    elif training.step is Step.REFUSED:
        yield text_label("Each rewrite that you pick or edit counts. Accept All does not.")


def _plan(estimate: TuningEstimate) -> QWidget:
    device = device_in_words(estimate.device)
    return _table(
        ("Style", f"{title_of(estimate.style)}, for the {base_title(estimate.base)} model"),
        ("Learns from", count(estimate.choices, "choice")),
        ("Runs on", device[:1].upper() + device[1:]),
        ("Time", in_words(estimate.seconds).capitalize()),
        ("Memory", f"About {format_size(estimate.memory)}"),
    )


def _outcome(outcome: TuningOutcome) -> Iterator[QWidget]:
    yield text_label(outcome.reason)
    losses = f"{outcome.loss_before:.2f} before, {outcome.loss_after:.2f} after"
    facts = f"{outcome.facts_before} of {outcome.facts} before, {outcome.facts_after} after"
    choices = f"{outcome.trained_on:,} trained on, {outcome.held_back:,} held back"
    yield _table(
        ("Choices", choices),
        ("Held-back loss", f"{losses} (lower is closer to yours)"),
        ("Fact checks passed", facts),
    )
    if outcome.trials:
        yield text_label("Your own sentences, held back from training", bold=True)
        yield from map(ExampleBox, outcome.trials)


def _table(*rows: Sequence[str]) -> QWidget:
    table = QWidget()
    grid = spaced_grid(16, 4, table)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setColumnStretch(1, 1)
    for row, (title, text) in enumerate(rows):
        label = QLabel(title)
        label.setForegroundRole(label.palette().ColorRole.PlaceholderText)
        grid.addWidget(label, row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(text_label(text), row, 1)
    return table
