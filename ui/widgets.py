"""Standard widgets, made so that they show plain text and have accessible names."""

from html import escape

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QFont,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from ui.colours import colours

_SLIM_SCROLL_BAR = """
    QScrollBar { width: 12px; border: none; background: transparent; }
    QScrollBar::handle { margin: 2px 3px; min-height: 32px; border-radius: 3px; background: gray; }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


class Rule(QWidget):
    """A hairline between two parts of a window."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours(self.palette()).border)


def keys(shortcut: str | QKeySequence) -> str:
    """As this platform writes them."""
    text = QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
    return text.replace("Return", "Enter")


def scaled(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    if font.pointSizeF() > 0:
        font.setPointSizeF(font.pointSizeF() * factor)
    font.setBold(bold)
    return font


def plain_label(factor: float = 1, *, bold: bool = False) -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText)
    label.setFont(scaled(label.font(), factor, bold=bold))
    fit_to_width(label)
    return label


def plain_tip(text: str) -> str:
    """A tooltip guesses whether its text is markup, so it is given markup that says `text`."""
    return f"<p>{escape(text)}</p>" if text else ""


def fit_to_width(label: QLabel) -> None:
    label.setWordWrap(True)
    # Otherwise a long path, which cannot wrap, would widen the window.
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)


def command(
    parent: QObject, text: str, *shortcuts: str | QKeySequence.StandardKey, repeats: bool = False
) -> QAction:
    action, sequences = QAction(text, parent, autoRepeat=repeats), list[QKeySequence]()
    for key in shortcuts:
        sequences += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
    action.setShortcuts(sequences)
    return action


def button_for(action: QAction, text: str = "") -> QPushButton:
    """Triggers `action`, and is enabled only when it is."""
    name = action.iconText()
    shortcut = keys(action.shortcut())
    button = QPushButton(text or name)
    button.setAccessibleName(name)
    button.setToolTip(f"{name} ({shortcut})" if shortcut else "")
    # A click must leave the caret in the editor.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setEnabled(action.isEnabled())
    action.enabledChanged.connect(button.setEnabled)
    button.clicked.connect(action.trigger)
    return button


def click_once(button: QAbstractButton, event: QKeyEvent) -> None:
    """Enter or Space clicks. Held down, it would go on to decide things that were never read."""
    if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
        event.ignore()
    elif not event.isAutoRepeat():
        button.click()


def slim_scroll_bar(area: QAbstractScrollArea) -> None:
    """In place of Fusion's boxed one. Windows and macOS have slim ones of their own."""
    if QApplication.style().name() == "fusion":
        area.verticalScrollBar().setStyleSheet(_SLIM_SCROLL_BAR)


def bring_up(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)  # of the legible palette
    for box in dialog.findChildren(QDialogButtonBox):
        for button in box.buttons():
            button.setIcon(QIcon())  # Qt's own are black in every theme.
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def paint_frame(painter: QPainter, card: QWidget, *, responds: bool = True) -> None:
    """A card that `responds` lights up under the pointer, and when it has the keyboard."""
    shades = colours(card.palette())
    lit = responds and (card.hasFocus() or card.underMouse())
    width = 2 if card.hasFocus() else 1
    inset = width / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(shades.accent if lit else shades.border, width))
    painter.setBrush(shades.hover if lit else shades.paper)
    painter.drawRoundedRect(QRectF(card.rect()).adjusted(inset, inset, -inset, -inset), 8, 8)
