"""A dictation for another program: the window's own, into a text that is sent when it ends."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from ui.anywhere.floating import Strip
from ui.dictation.actions import BarActions
from ui.dictation.bar import DictationBar
from ui.dictation.controls import DictationControls
from ui.widgets import button_for, plain_label
from ui.writing.editor import Editor

_SHOWN_CHARACTERS = 240


class Listening(QObject):
    stopped = Signal()  # the last words may be yet to come
    ended = Signal(str, str)  # the words, and anything that the user must be told
    interrupted = Signal(str)  # by a dictation in the window, with the words until then

    def __init__(self, dictation: DictationControls, parent: QObject) -> None:
        super().__init__(parent)
        self.strip = Strip()
        self._editor = Editor()
        self._editor.setParent(self.strip)
        self._editor.hide()
        self.session = session = dictation.session_for(self._editor)
        self.actions = actions = BarActions(self)
        self.bar = DictationBar(actions)
        self.words = plain_label(1.05)
        self.discard_button = button_for(actions.cancel, "Discard")
        self._is_active = self._was_live = False
        self._prompt = self._news = ""

        row = QHBoxLayout()
        row.setContentsMargins(24, 10, 8, 10)
        row.addWidget(self.words, 1)
        row.addWidget(self.discard_button)
        layout = QVBoxLayout(self.strip)
        layout.setContentsMargins(1, 1, 1, 1)
        layout.setSpacing(0)
        layout.addLayout(row)
        layout.addWidget(self.bar)
        for signal, slot in (
            (actions.stop.triggered, session.stop),
            (actions.cancel.triggered, self.cancel),
            (actions.decline.triggered, self.cancel),
            (actions.download.triggered, session.recognising.install),
            (actions.dismiss.triggered, session.dismiss),
            (session.changed, self._refresh),
            (session.levelled, self.bar.meter.show_peak),
            (session.told, self._remember),
            (dictation.session.beginning, self._give_way),
        ):
            signal.connect(slot)

    @property
    def is_active(self) -> bool:
        return self._is_active

    def start(self, prompt: str) -> None:
        """`prompt` stands in for the words until there are some."""
        self._is_active, self._prompt, self._news = True, prompt, ""
        self.session.start()

    def cancel(self) -> None:
        if self._is_active:
            self._is_active = self._was_live = False
            self.strip.hide()
            self.session.cancel()
            self._editor.load("")

    def _give_way(self) -> None:
        """The microphone and the speech model serve one dictation at a time."""
        words = self._editor.text()
        self.cancel()
        if words:
            self.interrupted.emit(words)

    def _remember(self, news: str) -> None:
        self._news = news

    def _refresh(self) -> None:
        if not self._is_active:
            return
        session, words = self.session, self._editor.text()
        was_live, self._was_live = self._was_live, session.live is not None
        if was_live and not session.live:
            self.stopped.emit()
        if session.is_busy:
            last = " ".join(words[-_SHOWN_CHARACTERS:].split())
            shown = f"…{last}" if len(words) > _SHOWN_CHARACTERS else last
            self.words.setText(shown or (self._prompt if session.live else "Inkshift"))
            self.discard_button.setVisible(session.live is not None)
            self.bar.present(session)
            self.strip.come_up()
        else:
            message = " ".join(session.problems) or ("" if words else self._news)
            self.cancel()
            self.ended.emit(words, message)
