"""The pages of Train on My Choices: what it will take, how it is going, and how it turned out."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from assistant.models.disk import format_size
from assistant.training.creation.reports import in_words
from assistant.training.learning.reports import Forecast, Verdict
from assistant.training.learning.wording import RESUMES, device_in_words
from ui.learning.curve import LossCurve
from ui.learning.training import Step, Training
from ui.names import base_title, title_of
from ui.styles.dialog_parts import empty, spaced_grid, text_label
from ui.styles.trial_box import TrialBox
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
    if training.step is Step.DONE and training.verdict:
        yield from _outcome(training.verdict)
    elif training.is_training:
        yield text_label(_MEANWHILE)
    elif training.step is Step.ASKING and (forecast := training.forecast):
        yield _plan(forecast)
        download = training.download
        offer = download_offer(download) if download and download.size_bytes else []
        resumes = [RESUMES] if forecast.resumes else []
        yield from map(text_label, (*resumes, *forecast.notes, _PURPOSE, *offer))
    elif training.step is Step.REFUSED:
        yield text_label("Each rewrite that you pick or edit counts. Accept All does not.")


def _plan(forecast: Forecast) -> QWidget:
    device = device_in_words(forecast.device)
    return _table(
        ("Style", f"{title_of(forecast.style)}, for the {base_title(forecast.base)} model"),
        ("Learns from", count(forecast.choices, "choice")),
        ("Runs on", device[:1].upper() + device[1:]),
        ("Time", in_words(forecast.seconds).capitalize()),
        ("Memory", f"About {format_size(forecast.memory)}"),
    )


def _outcome(verdict: Verdict) -> Iterator[QWidget]:
    yield text_label(verdict.reason)
    losses = f"{verdict.loss_before:.2f} before, {verdict.loss_after:.2f} after"
    facts = f"{verdict.facts_before} of {verdict.facts} before, {verdict.facts_after} after"
    choices = f"{verdict.trained_on:,} trained on, {verdict.held_back:,} held back"
    yield _table(
        ("Choices", choices),
        ("Held-back loss", f"{losses} (lower is closer to yours)"),
        ("Fact checks passed", facts),
    )
    if verdict.trials:
        yield text_label("Your own sentences, held back from training", bold=True)
        yield from map(TrialBox, verdict.trials)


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
