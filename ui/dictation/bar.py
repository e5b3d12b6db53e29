"""The bar under the editor that says what dictation is doing. Hidden while it does nothing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from assistant.results import Progress
from ui.colours import colours
from ui.dictation.actions import BarActions
from ui.dictation.meter import Meter
from ui.dictation.session import Session
from ui.notes import Problem
from ui.progress import ProgressRow
from ui.widgets import button_for, plain_label, scaled

_PROMISE = "Your voice never leaves this computer."


class DictationBar(QWidget):
    def __init__(self, actions: BarActions) -> None:
        super().__init__()
        self.problem = Problem()
        self.dismiss_button = button_for(actions.dismiss)
        self.state = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.state.setFont(scaled(self.font(), 1, bold=True))
        self.meter = Meter()
        self.detail = plain_label(0.95)
        self.stop_button = button_for(actions.stop)
        self.progress = ProgressRow(actions.cancel)
        self.offer = plain_label()
        self.download_button = button_for(actions.download, "D&ownload")
        self.decline_button = button_for(actions.decline)

        self._trouble = _row(self.problem, self.problem, self.dismiss_button)
        self._listening = _row(self.detail, self.state, self.meter, self.detail, self.stop_button)
        self._question = plain_label(1.1, bold=True)
        self._question.setText("Download the speech model?")
        gap = QWidget()
        self._answers = _row(gap, self.download_button, self.decline_button, gap)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 9, 8, 8)
        layout.setSpacing(8)
        self._asking = (self._question, self.offer, self._answers)
        for widget in (self._trouble, self._listening, self.progress, *self._asking):
            layout.addWidget(widget)
        self.hide()

    def present(self, session: Session) -> None:
        recognising, live = session.recognising, session.live
        self.problem.tell("\n".join(session.problems))
        self._trouble.setVisible(bool(session.problems))
        self._listening.setVisible(live is not None)
        self._announce(
            "" if not live else "Listening" if live.opened else "Opening the microphone…"
        )
        self.meter.setVisible(bool(live and live.opened))
        if not (live and live.opened):
            self.meter.setValue(0)
            self.detail.clear()
        elif recognising.progress:
            self.detail.setText("Keep talking while the model loads")
        else:
            self.detail.setText(live.opened.microphone.name)
        if download := recognising.download:
            lines = [line.strip() for line in download.description.splitlines()]
            self.offer.setText("\n".join([*lines, _PROMISE]))
        for widget in self._asking:
            widget.setVisible(recognising.is_asking)
        self.progress.present(None if live or recognising.is_asking else _progress(session))
        self.setVisible(session.is_busy or bool(session.problems))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, colours(self.palette()).border)

    def _announce(self, state: str) -> None:
        if state and state != self.state.text():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.state, state))
        self.state.setText(state)


def _progress(session: Session) -> Progress | None:
    if takes := session.recognising.takes:
        waiting = Progress("Opening the audio" if takes[0].file else "Writing your last words")
        return session.recognising.progress or waiting
    return Progress("Rewriting what you said") if session.restyling.tasks else None


def _row(widest: QWidget, *widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(12)
    for widget in widgets:
        layout.addWidget(widget, int(widget is widest))
    return row
