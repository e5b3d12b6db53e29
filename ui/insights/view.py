"""The Insights window: what the latest rewrite does to formality and to meaning."""

from statistics import fmean

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from assistant.workers.client import Worker
from assistant.workers.messages import Crashed, Failed, Outcome, Rate, Rated, Reply
from ui.insights.histogram import Histogram
from ui.jobs import JobRunner
from ui.names import is_formal
from ui.review.rewriting import Rewriting
from ui.review.sentence import Sentence
from ui.widgets import plain_label
from ui.wording import count, sentence, signed

_MILLISECONDS = 500  # between plots, however fast the sentences come


class Insights(QDialog):
    def __init__(self, rewriting: Rewriting, scoring_worker: Worker, parent: QWidget) -> None:
        super().__init__(parent)
        self._rewriting = rewriting
        self._rated: dict[str, float] = {}
        self._is_rating = False
        self._problem = ""
        self._jobs = JobRunner(scoring_worker, self)
        self._jobs.replied.connect(self._receive)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._plot)
        rewriting.review_ended.connect(self._forget)

        self.setWindowTitle("Insights")
        self.summary = plain_label()
        self.formality = Histogram("Formality", -1, 1, signed)
        self.preservation = Histogram("Meaning kept", 0, 1, "{:.0%}".format)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.buttons()[0].setAccessibleName("Close")
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.summary)
        layout.addWidget(self.formality, 1)
        layout.addWidget(self.preservation, 1)
        layout.addWidget(buttons)
        buttons.buttons()[0].setFocus()
        self.resize(620, 540)

    def plot_soon(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._problem = ""
        self._plot()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._forget()

    def _forget(self) -> None:
        self._jobs.abandon()
        self._timer.stop()
        self._rated, self._is_rating = {}, False

    def _plot(self) -> None:
        review = self._rewriting.review
        rows = [each for each in review.sentences if each.candidates] if review else []
        texts = [row.source for row in rows] + [row.text for row in rows if not row.scores]
        unrated = tuple(dict.fromkeys(t for t in texts if t.strip() and t not in self._rated))
        if unrated and not self._is_rating and not self._problem:
            self._is_rating = True
            self._jobs.start(Rate(unrated))

        pairs = [(self._rated.get(row.source), self._formality_after(row)) for row in rows]
        rated = [(old, new) for old, new in pairs if old is not None and new is not None]
        self.formality.present([old for old, _ in rated], [new for _, new in rated])
        kept = [score for score in map(_preservation, rows) if score is not None]
        self.preservation.present([1] * len(kept), kept)
        self.summary.setText(self._summary(rows))

    def _formality_after(self, row: Sentence) -> float | None:
        return row.scores.formality if row.scores else self._rated.get(row.text)

    def _summary(self, rows: list[Sentence]) -> str:
        review = self._rewriting.review
        if not (review and rows):
            return "Rewrite some text, and its sentences are plotted here before and after."
        parts = [
            f"{count(len(rows), 'sentence')}, as you wrote them and as they are in the result. "
            "Your own words keep all of their meaning."
        ]
        if not is_formal(review.options.style):
            parts.append("This style is ranked by its own score, so formality need not rise.")
            if styled := [row.scores.style for row in rows if row.scores]:
                parts.append(f"The rewrites' mean style score is {signed(fmean(styled))}.")
        if self._problem:
            parts.append(sentence(f"formality is not available: {self._problem}"))
        return " ".join(parts)

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, Rated):
                self._rated[reply.text] = reply.formality
            elif isinstance(reply, Failed | Crashed):
                self._problem = reply.message
        self._is_rating = not isinstance(replies[-1], Outcome)
        self.plot_soon()


def _preservation(row: Sentence) -> float | None:
    if row.text == row.source:
        return 1
    return row.scores.preservation if row.scores else None
