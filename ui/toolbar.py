"""The bar above the editor: a row for the style, over the pickers and the Rewrite button."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from assistant.userdata.options import MAX_CANDIDATES, Options
from ui.colours import colours
from ui.commands import Commands
from ui.names import offer_bases
from ui.preferences import Preferences
from ui.styles.bar import StyleBar
from ui.widgets import button_for, scaled


class Toolbar(QWidget):
    changed = Signal()

    def __init__(self, commands: Commands, styles: StyleBar, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._selection = styles.selection
        self._row = QHBoxLayout()
        rows = QVBoxLayout(self)
        rows.setContentsMargins(24, 8, 16, 9)
        rows.addWidget(styles)
        rows.addLayout(self._row)
        self.style_picker = styles.picker
        self.model_picker = self._picker("&Model", [])
        self.model_picker.setToolTip("Best writes better. Quick is faster and needs less memory.")
        counts = [str(number) for number in range(1, MAX_CANDIDATES + 1)]
        self.count_picker = self._picker("&Candidates", counts)
        self.count_picker.setToolTip("The most rewrites to offer for each sentence")
        self._row.addStretch(1)

        self._insights_button = button_for(commands.insights)
        self._row.addWidget(self._insights_button)
        self._row.addWidget(button_for(commands.rewrite_sentence))
        self.rewrite_button = button_for(commands.rewrite)
        self.rewrite_button.setDefault(True)
        self.rewrite_button.setFont(scaled(self.font(), 1, bold=True))
        self.rewrite_button.setMinimumWidth(160)
        self._row.addWidget(self.rewrite_button)
        self._selection.changed.connect(self._show_preferences)
        self._selection.changed.connect(self.changed)
        self._show_preferences()

    def refresh(self) -> None:
        self._selection.refresh()
        self._show_preferences()

    def _show_preferences(self) -> None:
        options = self._preferences.options()
        offer_bases(self.model_picker)
        for picker, chosen in (
            (self.model_picker, options.model),
            (self.count_picker, str(options.candidates)),
        ):
            with QSignalBlocker(picker):
                picker.setCurrentIndex(max(picker.findData(chosen), 0))

    def options(self) -> Options:
        return replace(
            self._preferences.options(),
            style=self._selection.blend.text,
            model=self.model_picker.currentData(),
            candidates=int(self.count_picker.currentData()),
        )

    def add_button(self, button: QWidget) -> None:
        """It goes before the two that rewrite."""
        self._row.insertWidget(self._row.indexOf(self._insights_button) + 1, button)
        self.setTabOrder(self._insights_button, button)

    def name_target(self, selected: bool) -> None:
        self.rewrite_button.setText("Rewrite Selection" if selected else "Rewrite")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, colours(self.palette()).border)

    def _announce(self) -> None:
        self._preferences.remember(self.options())
        self._selection.refresh()  # The style may not have been made for that model.
        self.changed.emit()

    def _picker(self, title: str, values: list[str]) -> QComboBox:
        picker = QComboBox()
        picker.setAccessibleName(title.replace("&", ""))
        picker.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for value in values:
            picker.addItem(value.capitalize(), value)
        picker.currentIndexChanged.connect(self._announce)
        label = QLabel(title)
        label.setBuddy(picker)
        self._row.addWidget(label)
        self._row.addWidget(picker)
        self._row.addSpacing(12)
        return picker
