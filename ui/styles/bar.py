"""The toolbar's row for the style: the picker, the strength, and the ways to other styles."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QSlider, QWidget

from ui.names import title_of
from ui.styles.actions import Actions
from ui.styles.blend import MAX_STRENGTH, MIN_STRENGTH
from ui.styles.selection import StyleSelection
from ui.widgets import button_for, plain_tip

_STEP = 5  # per cent
_LONGEST_TITLE = 240  # pixels


class StyleBar(QWidget):
    def __init__(self, selection: StyleSelection, actions: Actions) -> None:
        super().__init__()
        self.selection = selection
        self.picker = QComboBox(minimumContentsLength=12, maxVisibleItems=20)
        self.picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setSingleStep(_STEP)
        self.slider.setPageStep(5 * _STEP)
        self.slider.setRange(MIN_STRENGTH, MAX_STRENGTH)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.slider.setFixedWidth(130)
        # Each value is saved, so it is taken only when the handle is let go.
        self.slider.setTracking(False)
        self.slider.setToolTip("How strongly the style is applied. 100% is as it was trained.")
        self.strength = QLabel()
        self.strength.setMinimumWidth(self.fontMetrics().horizontalAdvance("100% "))

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for title, control in (("&Style", self.picker), ("Stren&gth", self.slider)):
            control.setAccessibleName(title.replace("&", ""))
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            label = QLabel(title)
            label.setBuddy(control)
            row.addSpacing(0 if control is self.picker else 12)
            row.addWidget(label)
            row.addWidget(control)
        row.addWidget(self.strength)
        row.addStretch(1)
        for action in (actions.gallery, actions.blend, actions.map, actions.new):
            row.addWidget(button_for(action))

        self.picker.currentIndexChanged.connect(self._pick)
        self.slider.sliderMoved.connect(self._show_strength)
        self.slider.valueChanged.connect(self._set_strength)
        selection.changed.connect(self._present)
        self._present()

    def _present(self) -> None:
        blend, styles = self.selection.blend, self.selection.styles
        is_blend = len(blend.shares) > 1
        with QSignalBlocker(self.picker):
            self.picker.clear()
            for name, style in styles.items():
                self.picker.addItem(self._fitted(title_of(name)), name)
                tip = plain_tip(style.description)
                self.picker.setItemData(self.picker.count() - 1, tip, Qt.ItemDataRole.ToolTipRole)
            if is_blend:
                self.picker.insertItem(0, self._fitted(blend.title))
            self.picker.setCurrentIndex(0 if is_blend else self.picker.findData(blend.names[0]))
        own_tip = self.picker.currentData(Qt.ItemDataRole.ToolTipRole)
        self.picker.setToolTip(own_tip or plain_tip(blend.title))
        with QSignalBlocker(self.slider):
            self.slider.setValue(blend.strength)
        self._show_strength(blend.strength)

    def _fitted(self, title: str) -> str:
        return self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _LONGEST_TITLE)

    def _pick(self) -> None:
        if name := self.picker.currentData():
            self.selection.pick(name)

    def _show_strength(self, value: int) -> None:
        self.strength.setText(f"{_rounded(value) if self.slider.isSliderDown() else value}%")

    def _set_strength(self, value: int) -> None:
        self.selection.set_strength(_rounded(value))
        self._present()


def _rounded(strength: int) -> int:
    return _STEP * round(strength / _STEP)
