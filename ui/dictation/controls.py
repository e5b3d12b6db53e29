"""Connects dictation's button, keys, menu and bar."""

from collections.abc import Callable
from ctypes import c_bool
from dataclasses import dataclass
from functools import partial
from multiprocessing.sharedctypes import RawValue
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.dictation.recogniser import Recogniser
from assistant.workers.dictation.recording import Recording
from assistant.workers.server import Service
from ui.buttons import Button, Look
from ui.dictation.actions import Actions
from ui.dictation.bar import DictationBar
from ui.dictation.held_shortcut import HeldShortcut
from ui.dictation.microphones import Microphones
from ui.dictation.recognising import Recognising
from ui.dictation.session import Session
from ui.documents.files import AUDIO
from ui.preferences import Preferences
from ui.questions import ask
from ui.widgets import keys
from ui.writing.editor import Editor

_WARMING_MILLISECONDS = 2000  # after launch, which it must not slow


@dataclass(frozen=True)
class SpeechServices:
    """What runs in dictation's two processes, each of which starts on first use."""

    recording: Callable[[], Recording] = Recording
    recogniser: Callable[[c_bool], Recogniser] = Recogniser


REAL_SPEECH = SpeechServices()


class DictationControls(QObject):
    told = Signal(str)

    def __init__(
        self,
        window: QMainWindow,
        editor: Editor,
        services: SpeechServices,
        worker: Worker,
        preferences: Preferences,
        options: Callable[[], Options],
    ) -> None:
        super().__init__(window)
        self._editor = editor
        self._preferences = preferences
        self._worker = worker
        self._options = options
        self._stopping = stopping = RawValue(c_bool)
        self._speech_worker = Worker(Service(partial(services.recogniser, stopping)))
        self.microphones = microphones = Microphones(Service(services.recording), self)
        self.session = session = self.session_for(editor)
        self.actions = actions = Actions(window, microphones, preferences)
        self.bar = DictationBar(actions)
        self.button = Button(None, icon="mic")
        self.button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        holding = HeldShortcut(actions.dictate, window, self._is_held)
        for signal, slot in (
            (actions.dictate.triggered, self._toggle),
            (actions.transcribe.triggered, self._choose_file),
            (actions.stop.triggered, session.stop),
            (actions.cancel.triggered, session.cancel),
            (actions.download.triggered, session.recognising.install),
            (actions.decline.triggered, session.cancel),
            (actions.dismiss.triggered, session.dismiss),
            (holding.pressed, session.start),
            (holding.released, session.stop),
            (self.button.pressed, self._press),
            (self.button.released, self._release),
            (self.button.clicked, self._click),
            (self.button.customContextMenuRequested, self._show_menu),
            (preferences.speech_changed, self._name_button),
            (session.changed, self._refresh),
            (session.levelled, self.bar.meter.show_peak),
            (session.told, self.told),
        ):
            signal.connect(slot)
        self._name_button()
        QTimer.singleShot(_WARMING_MILLISECONDS, self, self._warm_up)

    def session_for(self, editor: Editor) -> Session:
        """All sessions share the two processes, so only one may be busy at a time."""
        recognising = Recognising(self._speech_worker, self._stopping, self)
        return Session(
            editor, self.microphones, recognising, self._worker, self._preferences, self._options
        )

    def escape(self, event: QKeyEvent) -> bool:
        """Ends the listening, or else the work or the message. Says whether there was any."""
        is_shown = self.bar.isVisible()
        if self.session.live:
            self.session.stop()
        # A key that stays down would go on to cancel the last words.
        elif is_shown and not event.isAutoRepeat():
            self.session.cancel()
        return is_shown

    def may_interrupt(self) -> bool:
        """Stops listening, and asks before words that are still to come are dropped."""
        self.session.stop()
        if not self.session.owes_words:
            return True
        question = "Some speech has not been written yet. Wait for its words, or discard them?"
        return ask(self._editor, question, "&Wait", destructive="&Discard") == "Discard"

    def close(self) -> None:
        self.session.cancel()
        self.microphones.close()
        self._speech_worker.close()

    def _warm_up(self) -> None:
        """One who holds to talk speaks at once, and would not wait for a process to start."""
        if self._is_held() and self._editor.window().isVisible():
            self.microphones.refresh()

    def _is_held(self) -> bool:
        return self._preferences.speech().hold_to_talk

    def _toggle(self) -> None:
        if self.session.live:
            self.session.stop()
        else:
            self.session.start()

    def _press(self) -> None:
        if self._is_held():
            self.session.start()

    def _release(self) -> None:
        if self._is_held():
            self.session.stop()

    def _click(self) -> None:
        if not self._is_held():
            self._toggle()

    def _show_menu(self) -> None:
        self.actions.menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _choose_file(self) -> None:
        kinds = f"{AUDIO};;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self._editor, "Transcribe Audio File", "", kinds)
        if name:
            self.session.transcribe(Path(name))

    def _refresh(self) -> None:
        session, focused = self.session, self._editor.window().focusWidget()
        self.actions.download.setVisible(session.recognising.is_asking)
        self.bar.present(session)
        for control in (self.actions.dictate, self.button):
            control.setEnabled(session.may_start or session.live is not None)
        self._name_button()
        # Qt hands the keyboard to an arbitrary neighbour when the focused widget is hidden.
        if focused and focused is not self._editor.window().focusWidget():
            self._editor.setFocus()

    def _name_button(self) -> None:
        is_on, action = self.session.live is not None, self.actions.dictate
        action.setText("Stop &Dictating" if is_on else "Start &Dictating")
        name = "Hold to Talk" if self.actions.hold.isChecked() else action.iconText()
        self.button.setAccessibleName(name)
        self.button.setToolTip(f"{name} ({keys(action.shortcut())})")
        self.button.restyle(Look.RECORDING if is_on else Look.PLAIN)
