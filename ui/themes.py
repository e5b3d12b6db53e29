"""The Light and Dark themes, and the menu that picks one or follows the system."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QColor, QPalette
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from ui.colours import colours, outlined
from ui.state import WindowState

_Role, _Scheme = QPalette.ColorRole, Qt.ColorScheme
_SCHEMES = {"system": _Scheme.Unknown, "light": _Scheme.Light, "dark": _Scheme.Dark}

# Light, then dark. Every text has a contrast of 4.5:1 on each background that it may be on.
_COLOURS = {
    (_Role.Window, _Role.AlternateBase): ("#f4f5f7", "#232529"),
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#191a1e"),
    (_Role.Button,): ("#fbfbfc", "#2a2c32"),
    (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText): ("#17191d", "#ecedf0"),
    (_Role.PlaceholderText,): ("#5f636b", "#a9adb5"),
    (_Role.Highlight, _Role.Accent, _Role.Link, _Role.LinkVisited): ("#2459c9", "#8ab4ff"),
    (_Role.HighlightedText,): ("#ffffff", "#101216"),
}
_DISABLED_TEXT = ("#92969e", "#7a7e87")


def palette_of(*, is_dark: bool) -> QPalette:
    shades = {role: QColor(pair[is_dark]) for roles, pair in _COLOURS.items() for role in roles}
    palette = QPalette(shades[_Role.Button], shades[_Role.Window])  # which derives the bevels
    for role, shade in shades.items():
        palette.setColor(role, shade)
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_TEXT[is_dark]))
    return palette


class Themes(QObject):
    def __init__(self, menu: QMenu, state: WindowState) -> None:
        super().__init__(menu)
        self._state = state
        self.actions = {name: menu.addAction(f"&{name.capitalize()}") for name in _SCHEMES}
        group = QActionGroup(self)
        for name, action in self.actions.items():
            action.setCheckable(True)
            action.setData(name)
            group.addAction(action)
        self.actions.get(state.theme, self.actions["system"]).setChecked(True)
        group.triggered.connect(self._pick)
        # PySide takes its accessibility hints for deleted once nothing refers to this.
        self._hints = hints = QApplication.styleHints()
        self._apply()
        hints.colorSchemeChanged.connect(self._paint)
        hints.accessibility().contrastPreferenceChanged.connect(self._paint)

    def _pick(self, action: QAction) -> None:
        self._state.theme = action.data()
        self._state.save()
        self._apply()

    def _apply(self) -> None:
        # The title bar and the system's own dialogs follow this, where the system allows.
        self._hints.setColorScheme(self._scheme())
        self._paint()

    def _scheme(self) -> Qt.ColorScheme:
        return _SCHEMES.get(self._state.theme, _Scheme.Unknown)

    def _paint(self) -> None:
        is_dark = self._scheme() is _Scheme.Dark
        if self._scheme() is _Scheme.Unknown:
            QApplication.setPalette(QPalette())  # With no colour set, it is the system's again.
            system = QApplication.palette()
            preference = self._hints.accessibility().contrastPreference()
            if preference is Qt.ContrastPreference.HighContrast:
                QToolTip.setPalette(system)
                return
            is_dark = system.window().color().lightness() < system.windowText().color().lightness()
        QApplication.setPalette(palette := palette_of(is_dark=is_dark))
        QToolTip.setPalette(palette)
        shades = colours(palette)
        inks = {"QCheckBox": shades.text, "QRadioButton": shades.text, "QLineEdit": shades.muted}
        for kind, ink in inks.items():
            QApplication.setPalette(outlined(palette, ink), kind)  # type: ignore[arg-type]
