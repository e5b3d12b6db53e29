"""The size of the text in both panes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ui.commands import Commands
from ui.state import WindowState
from ui.widgets import scaled
from ui.writing.editor import Editor

_STEPS = (50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300)  # per cent
_NOTCH = 120  # of a mouse wheel; a touchpad sends parts of one


class Zoom(QObject):
    told = Signal(str)

    def __init__(self, editors: Sequence[Editor], commands: Commands, state: WindowState) -> None:
        super().__init__(editors[0])
        self._editors = editors
        self._state = state
        self._font = editors[0].font()
        self._turned = 0
        commands.zoom_in.triggered.connect(partial(self._step, 1))
        commands.zoom_out.triggered.connect(partial(self._step, -1))
        commands.actual_size.triggered.connect(partial(self._set, 100))
        for editor in editors:
            editor.zoom_asked.connect(self._turn)
        self._set(state.zoom if state.zoom in _STEPS else 100)

    def _turn(self, angle: int) -> None:
        self._turned += angle
        if notches := int(self._turned / _NOTCH):
            self._turned -= notches * _NOTCH
            self._step(notches)

    def _step(self, steps: int) -> None:
        index = _STEPS.index(self._state.zoom) + steps
        self._set(_STEPS[min(max(index, 0), len(_STEPS) - 1)])

    def _set(self, percent: int) -> None:
        self._state.zoom = percent
        for editor in self._editors:
            editor.setFont(scaled(self._font, percent / 100))
        self.told.emit(f"Zoom {percent}%")
