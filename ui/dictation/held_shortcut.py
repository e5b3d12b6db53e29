"""Tells when a shortcut that is held down is let go, which Qt's actions do not."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QShortcutEvent
from PySide6.QtWidgets import QApplication, QWidget

# macOS reports no release of a letter while Command is down.
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Meta)


class HeldShortcut(QObject):
    pressed = Signal()
    released = Signal()

    def __init__(self, action: QAction, window: QWidget, applies: Callable[[], bool]) -> None:
        super().__init__(window)
        self._action = action
        self._window = window
        self._applies = applies
        self._keys: tuple[Qt.Key, ...] = ()
        self._watched: list[QWidget] = []
        action.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QShortcutEvent):
            if watched is not self._action or not self._applies():
                return False
            self._hold(event)
            return True
        if isinstance(event, QKeyEvent) and event.key() in self._keys:
            if event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
                self._let_go()
            # With one of its keys up, the rest of a shortcut would repeat as typing.
            return event.isAutoRepeat()
        # Another window would get the release.
        if event.type() == QEvent.Type.WindowDeactivate and watched is self._window:
            self._let_go()
        return False

    def _hold(self, event: QShortcutEvent) -> None:
        if not self._keys:
            keys = event.key()[0]  # type: ignore[index]
            has_modifiers = keys.keyboardModifiers() != Qt.KeyboardModifier.NoModifier
            self._keys = (keys.key(), *(_MODIFIERS if has_modifiers else ()))
            # A release that the focused widget ignores goes on up to the window.
            self._watched = [each for each in (QApplication.focusWidget(), self._window) if each]
            for widget in self._watched:
                widget.installEventFilter(self)
        self.pressed.emit()

    def _let_go(self) -> None:
        for widget in self._watched:
            widget.removeEventFilter(self)
        self._keys, self._watched = (), []
        self.released.emit()
