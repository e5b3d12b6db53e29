"""The later pages of New Style: what it will take, what it draws on, and how it turned out."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QVBoxLayout, QWidget

from assistant.training.reports import Created, in_words
from ui.names import base_title, title_of
from ui.styles.creation.making import Making, Step
from ui.styles.dialog_parts import empty, spaced_grid, text_label
from ui.styles.example_box import ExampleBox
from ui.wording import count, download_offer

_SMALLEST_SHARE = 0.005  # that is not shown as 0%


class Report(QVBoxLayout):
    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.setSpacing(10)

    def present(self, making: Making) -> None:
        shown = making.step, making.weights, making.trials
        if shown == self._shown:
            return
        self._shown = shown
        empty(self)
        for paragraph in _paragraphs(making):
            self.addWidget(text_label(paragraph))
        sections: list[tuple[str, Sequence[QWidget]]] = []
        if making.weights:
            sections.append(("It draws on these styles", [_shares(making.weights)]))
        if making.trials:
            heading = "Before and after" if making.created else "A preview, before any training"
            sections.append((heading, [ExampleBox(trial) for trial in making.trials]))
        for heading, widgets in reversed(sections) if making.created else sections:
            self.addSpacing(4)
            for widget in (text_label(heading, bold=True), *widgets):
                self.addWidget(widget)
        self.addStretch(1)


def _paragraphs(making: Making) -> list[str]:
    if making.created:
        return [_outcome(making.created)]
    if making.step is Step.TRAINING:
        free = "You can close this and go on writing and rewriting. Training goes on."
        return [free, making.notice] if making.notice else [free]
    if making.step is not Step.ASKING or not (estimate := making.estimate):
        return []
    plan = (
        f"Inkshift will learn “{making.spec.name}” from {count(estimate.examples, 'example')}, "
        f"for the {base_title(making.options.model)} model. It starts from the styles most like "
        "it, and holds a few examples back to show you how it did."
    )
    time = f"That takes {in_words(estimate.seconds)}, and you can write and rewrite meanwhile."
    download = making.download
    offer = download_offer(download) if download and download.size_bytes else []
    return [plan, time, *estimate.notes, *offer]


def _outcome(created: Created) -> str:
    before, after = created.loss_before, created.loss_after
    outcome = (
        f"it came closer to your wording: its error went from {before:.2f} down to {after:.2f}."
        if after < before
        else f"it came no closer to your wording (an error of {before:.2f}, then {after:.2f}). "
        "More examples should help."
    )
    return (
        f"It learned from {count(created.trained_on, 'example')}, and works with the "
        f"{base_title(created.base)} model. On {created.held_back:,} others, {outcome}"
    )


def _shares(weights: Sequence[tuple[str, float]]) -> QWidget:
    shares = QWidget()
    grid = spaced_grid(12, 3, shares)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setColumnStretch(1, 1)
    for row, (name, weight) in enumerate(w for w in weights if w[1] >= _SMALLEST_SHARE):
        bar = QProgressBar(textVisible=False, value=round(100 * weight))
        bar.setAccessibleName(title_of(name))
        bar.setFixedHeight(8)
        grid.addWidget(QLabel(title_of(name), textFormat=Qt.TextFormat.PlainText), row, 0)
        grid.addWidget(bar, row, 1)
        grid.addWidget(QLabel(f"{weight:.0%}"), row, 2, Qt.AlignmentFlag.AlignRight)
    return shares
