"""The Dictation page: microphone, speech model and the two switches."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QWidget

from assistant.models.whisper_sizes import SIZES
from ui.dictation.microphones import Microphones
from ui.notes import Problem, hint
from ui.preferences import Preferences

_SIZE_HINT = "Larger is more exact and slower. Automatic is Base on a CPU and Small on a GPU."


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

        grid = QGridLayout(self)
        grid.setContentsMargins(24, 20, 24, 20)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(2, 1)
        rows: tuple[tuple[str, QWidget, str], ...] = (
            ("Micro&phone", self.microphone, "While it is unplugged, the system default is used."),
            ("&Speech model", self.model, _SIZE_HINT),
            ("", self.hold, "Listens only while the button or its keys are held down."),
            ("", self.rewrite, "Rewrites your words when you stop. Undo brings them back."),
        )
        for index, (title, control, text) in enumerate(rows):
            label = QLabel(title)
            label.setBuddy(control)
            control.setAccessibleName((title or control.property("text")).replace("&", ""))
            control.setAccessibleDescription(text)
            grid.addWidget(label, 3 * index, 0)
            grid.addWidget(control, 3 * index, 1)
            grid.addWidget(hint(text), 3 * index + 1, 1, 1, 2)
            grid.setRowMinimumHeight(3 * index + 2, 16)
        grid.addWidget(self.problem, 3 * len(rows), 0, 1, 3)
        grid.setRowStretch(3 * len(rows) + 1, 1)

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
