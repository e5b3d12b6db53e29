"""The blend editor: a slider for each style, and one for the strength of them all."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from ui.names import base_title, title_of
from ui.notes import Problem, hint
from ui.styles.blend import MAX_STRENGTH, MIN_STRENGTH, Blend, shares_of
from ui.styles.dialog_parts import (
    button_row,
    prepare,
    push_button,
    scrolling,
    spaced_grid,
    start_at,
    text_label,
)
from ui.styles.selection import StyleSelection
from ui.widgets import plain_tip

_STEP = 5  # per cent of strength


class BlendEditor(QDialog):
    def __init__(self, selection: StyleSelection, parent: QWidget) -> None:
        super().__init__(parent)
        self._selection = selection
        self.sliders: dict[str, QSlider] = {}
        self._shares: dict[str, QLabel] = {}
        self.summary = text_label("", bold=True)
        self.problem = Problem()
        self.use_button, cancel = push_button("Use"), push_button("Cancel")
        self.use_button.setDefault(True)

        self.strength = QSlider(Qt.Orientation.Horizontal)
        self.strength.setAccessibleName("Strength")
        self.strength.setToolTip("How strongly the style is applied. 100% is as it was trained.")
        self.strength.setRange(MIN_STRENGTH // _STEP, MAX_STRENGTH // _STEP)
        self.strength.setPageStep(_STEP)
        self.strength.setValue(round(selection.blend.strength / _STEP))
        self._strength_label = QLabel()
        self._strength_label.setMinimumWidth(self.fontMetrics().horizontalAdvance("100% "))
        title = QLabel("Stren&gth")
        title.setBuddy(self.strength)
        strength = QHBoxLayout()
        strength.setSpacing(14)
        for widget in (title, self.strength, self._strength_label):
            strength.addWidget(widget)

        grid = spaced_grid(14, 10)
        for row, name in enumerate(selection.styles):
            self._add_row(grid, row, name)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(len(selection.styles), 1)
        area = scrolling("Styles", grid)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addWidget(hint("Raise two or more styles to blend them. Strength scales them all."))
        layout.addWidget(area, 1)
        layout.addLayout(strength)
        layout.addWidget(self.problem)
        layout.addWidget(self.summary)
        layout.addLayout(button_row(cancel, self.use_button))
        prepare(self, "Blend and Strength", 540, 440)

        self.use_button.clicked.connect(self._use)
        self.strength.valueChanged.connect(self._present)
        cancel.clicked.connect(self.reject)
        start_at(self.sliders[selection.blend.names[0]], area)
        self._present()

    def _add_row(self, grid: QGridLayout, row: int, name: str) -> None:
        title = title_of(name)
        slider = self.sliders[name] = QSlider(Qt.Orientation.Horizontal)
        slider.setSingleStep(5)
        slider.setPageStep(25)
        slider.setRange(0, 100)
        slider.setValue(dict(self._selection.blend.shares).get(name, 0))
        slider.setAccessibleName(title)
        slider.valueChanged.connect(self._present)
        label = QLabel(textFormat=Qt.TextFormat.PlainText)
        label.setText(label.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, 180))
        label.setToolTip(plain_tip(self._selection.styles[name].description))
        share = self._shares[name] = QLabel()
        share.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        share.setMinimumWidth(share.fontMetrics().horizontalAdvance("100% "))
        for column, widget in enumerate((label, slider, share)):
            grid.addWidget(widget, row, column)

    def _weights(self) -> dict[str, int]:
        return {name: slider.value() for name, slider in self.sliders.items() if slider.value()}

    def _present(self) -> None:
        blend = Blend(shares_of(self._weights()), _STEP * self.strength.value())
        self._strength_label.setText(f"{blend.strength}%")
        self.strength.setAccessibleDescription(self._strength_label.text())
        shares = dict(blend.shares)
        for name, label in self._shares.items():
            label.setText(f"{shares[name]}%" if name in shares else "–")
            self.sliders[name].setAccessibleDescription(f"{shares.get(name, 0)}% of the blend")
        clash = self._clash(blend.names)
        self.problem.tell(clash)
        self.summary.setText(blend.title_with_strength if shares else "No style is raised.")
        self.use_button.setEnabled(bool(shares) and not clash)

    def _clash(self, names: list[str]) -> str:
        if self._selection.bases_for(names):
            return ""
        bases = {name: self._selection.bases_for([name]) for name in names}
        parts = [
            f"“{title_of(name)}” only for {base_title(own[0])}"
            for name, own in bases.items()
            if len(own) == 1
        ]
        return f"styles made for different models cannot be blended: {', '.join(parts)}"

    def _use(self) -> None:
        self._selection.use_blend(self._weights(), _STEP * self.strength.value())
        self.accept()
