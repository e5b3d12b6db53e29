"""One wording of a sentence, as a row that can be picked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from assistant.text.edits.diff import Change
from ui.buttons import paint_icon
from ui.colours import colours
from ui.widgets import click_once, scaled

_PADDING, _BADGE = 7, 20
_TEXT_LEFT = _BADGE + 20
_WIDEST_NOTE = "Check the meaning 100%"


@dataclass(frozen=True)
class Wording:
    name: str  # for a screen reader
    badge: str  # its rank, or the name of an icon
    changes: Sequence[Change]  # from the original
    notes: Sequence[str]  # such as its scores
    warning: str = ""
    is_in_use: bool = False

    @property
    def text(self) -> str:
        # A hard-wrapped paragraph's line breaks would fall at odd places in a row.
        return "".join(change.after for change in self.changes).replace("\n", " ")


class Alternative(QAbstractButton):
    """It is built from formats and never from markup, so the user's text stays text."""

    stepped = Signal(int)  # to the row above or below

    def __init__(self) -> None:
        super().__init__()
        self.wording = Wording("", "", (), ())
        self.document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, wording: Wording) -> None:
        self.wording = wording
        self.setChecked(wording.is_in_use)
        self.setAccessibleName(f"{wording.name}: {wording.text}")
        self.setAccessibleDescription(f"{wording.warning} {', '.join(wording.notes)}".strip())
        self._write()

    def nextCheckState(self) -> None:
        """It is checked when the result has its words, and not by the click itself."""

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width - _TEXT_LEFT - self._notes_width())
        notes = len(self.wording.notes) * self.fontMetrics().height()
        return max(math.ceil(self.document.size().height()), notes, _BADGE) + 2 * _PADDING

    def sizeHint(self) -> QSize:
        return QSize(480, self.heightForWidth(480))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            click_once(self, event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._write()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, is_in_use = colours(self.palette()), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_lit = is_in_use or self.hasFocus()
            painter.setPen(QPen(shades.accent if is_lit else shades.border, 1 + self.hasFocus()))
            painter.setBrush(shades.hover if is_in_use or self.underMouse() else shades.paper)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            self._paint_badge(painter)

            painter.setPen(shades.muted)
            painter.setFont(scaled(self.font(), 0.92))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(
                self.rect().adjusted(0, 0, -12, 0), right, "\n".join(self.wording.notes)
            )
            self.heightForWidth(self.width())
            painter.translate(_TEXT_LEFT, (self.height() - self.document.size().height()) / 2)
            self.document.drawContents(painter)

    def _paint_badge(self, painter: QPainter) -> None:
        shades, ink = colours(self.palette()), colours(self.palette()).text
        label = "check" if self.isChecked() else self.wording.badge
        if self.isChecked():
            ink = self.palette().color(
                QPalette.ColorGroup.Active, QPalette.ColorRole.HighlightedText
            )
        badge = QRectF(10, (self.height() - _BADGE) / 2, _BADGE, _BADGE)
        painter.setPen(shades.accent if self.isChecked() else shades.border)
        painter.setBrush(shades.accent if self.isChecked() else shades.paper)
        painter.drawEllipse(badge)
        if label.isdigit():
            painter.setPen(ink)
            painter.setFont(scaled(self.font(), 0.9))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, label)
        elif label:
            paint_icon(painter, label, badge.adjusted(4, 4, -4, -4), ink)

    def _notes_width(self) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, (_WIDEST_NOTE, *self.wording.notes)))

    def _write(self) -> None:
        shades, kept = colours(self.palette()), QTextCharFormat()
        kept.setFont(scaled(self.font(), 1.1))
        kept.setForeground(shades.text)
        added, warning = QTextCharFormat(kept), QTextCharFormat()
        added.setBackground(shades.added)
        warning.setFont(scaled(self.font(), 0.95))
        warning.setForeground(shades.warning)
        self.document.clear()
        cursor = QTextCursor(self.document)
        for change in self.wording.changes:
            cursor.insertText(change.after.replace("\n", " "), added if change.changed else kept)
        if self.wording.warning:
            cursor.insertText(f"\n{self.wording.warning}", warning)
        self.updateGeometry()
        self.update()
