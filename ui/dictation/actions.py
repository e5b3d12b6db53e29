"""The Dictate menu: its commands, its switches and the list of microphones."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from assistant.speech.options import Microphone
from ui.dictation.microphones import Microphones
from ui.preferences import Preferences


class BarActions(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stop = QAction("Stop", self)
        self.cancel = QAction("Cancel", self)
        self.download = QAction("D&ownload Speech Model", self)
        self.decline = QAction("Not Now", self)
        self.dismiss = QAction("Dismiss", self)


class Actions(BarActions):
    def __init__(
        self, window: QMainWindow, microphones: Microphones, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._microphones = microphones
        self._preferences = preferences
        self.dictate = QAction("Start &Dictating", self, autoRepeat=False)
        self.dictate.setShortcuts([QKeySequence("Ctrl+Shift+M"), QKeySequence("F9")])
        self.transcribe = QAction("&Transcribe Audio File…", self)
        self.hold = QAction("&Hold to Talk", self, checkable=True)
        self.hold.setStatusTip("Listen only while the button or its keys are held down")
        self.rewrite = QAction("&Rewrite at Once", self, checkable=True)
        self.rewrite.setStatusTip("When you stop, rewrite what you said in the current style")
        self.download.setVisible(False)

        self.picker = QMenu("&Microphone", window)
        self._group = QActionGroup(self)
        self.menu = QMenu("&Dictate", window)
        self.menu.addActions([self.dictate, self.transcribe, self.download])
        self.menu.addSeparator()
        self.menu.addActions([self.picker.menuAction(), self.hold, self.rewrite])
        window.menuBar().insertMenu(window.menuBar().actions()[-1], self.menu)

        self.hold.triggered.connect(self._keep_switches)
        self.rewrite.triggered.connect(self._keep_switches)
        # Asked for a step early, the list is there by the time that the pointer reaches it.
        self.menu.aboutToShow.connect(microphones.refresh)
        for signal in (self.menu.aboutToShow, microphones.listed, preferences.speech_changed):
            signal.connect(self._present)
        self._present()

    def _present(self) -> None:
        speech = self._preferences.speech()
        self.hold.setChecked(speech.hold_to_talk)
        self.rewrite.setChecked(speech.rewrite)
        for old in self.picker.actions():
            self.picker.removeAction(old)
            self._group.removeAction(old)
            old.deleteLater()
        for title, microphone in self._microphones.choices(speech.microphone):
            action = QAction(title.replace("&", "&&"), self._group, checkable=True)
            action.setChecked(microphone == speech.microphone)
            action.triggered.connect(partial(self._pick, microphone))
            self.picker.addAction(action)
        if not self._microphones.found:
            note = "Looking…" if self._microphones.found is None else "No Microphone Was Found"
            self.picker.addAction(QAction(note, self, enabled=False))

    def _pick(self, microphone: Microphone | None) -> None:
        self._preferences.change_speech(microphone=microphone)

    def _keep_switches(self) -> None:
        hold, rewrite = self.hold.isChecked(), self.rewrite.isChecked()
        self._preferences.change_speech(hold_to_talk=hold, rewrite=rewrite)
