"""The Dictation page: microphone, speech model and the two switches."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from assistant.models.whisper_sizes import SIZES
from ui.dictation.microphones import Microphones
from ui.notes import Problem
from ui.preferences import Preferences
from ui.settings.form import lay_out

_SIZE_HINT = "Larger is more exact and slower. Automatic is Small on most computers."


class DictationPage(QWidget):
    def __init__(self, preferences: Preferences, microphones: Microphones) -> None:
        super().__init__()
        self._preferences = preferences
        self._microphones = microphones
        self.microphone = QComboBox(minimumContentsLength=30)
        policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        self.microphone.setSizeAdjustPolicy(policy)
        self.model = QComboBox()
        for size in SIZES:
            self.model.addItem("Automatic" if size == "auto" else size.capitalize(), size)
        self.hold = QCheckBox("&Hold to talk")
        self.rewrite = QCheckBox("&Rewrite at once")
        self.problem = Problem()

        rows = (
            ("Micro&phone", self.microphone, "While it is unplugged, the system default is used."),
            ("&Speech model", self.model, _SIZE_HINT),
            ("", self.hold, "Listens only while the button or its keys are held down."),
            ("", self.rewrite, "Rewrites your words when you stop. Undo brings them back."),
        )
        lay_out(self, rows, self.problem)

        for edited in (self.microphone.activated, self.model.activated):
            edited.connect(self._keep)
        for edited in (self.hold.clicked, self.rewrite.clicked):
            edited.connect(self._keep)
        microphones.listed.connect(self._present)
        preferences.speech_changed.connect(self._present)

    def showEvent(self, event: QShowEvent) -> None:
        self._microphones.refresh()
        self._present()
        super().showEvent(event)

    def _present(self) -> None:
        speech = self._preferences.speech()
        self.microphone.clear()
        for index, (title, microphone) in enumerate(self._microphones.choices(speech.microphone)):
            self.microphone.addItem(title, microphone)
            if microphone == speech.microphone:
                self.microphone.setCurrentIndex(index)
        self.model.setCurrentIndex(self.model.findData(speech.model))
        self.hold.setChecked(speech.hold_to_talk)
        self.rewrite.setChecked(speech.rewrite)
        self.problem.tell(self._microphones.problem)

    def _keep(self) -> None:
        self._preferences.change_speech(
            microphone=self.microphone.currentData(),
            model=self.model.currentData(),
            hold_to_talk=self.hold.isChecked(),
            rewrite=self.rewrite.isChecked(),
        )
