"""One candidate, as a large button."""

import math

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from assistant.results import Candidate
from assistant.text.edits.revision import Revision
from ui.colours import colours
from ui.review.card_text import describe, write_card
from ui.review.small_button import SmallButton
from ui.widgets import click_once, paint_frame, scaled

_PADDING = 12
_BADGE = 22
_TEXT_LEFT = _PADDING + _BADGE + 10


class Card(QAbstractButton):
    def __init__(self, rank: int) -> None:
        super().__init__()
        self._rank = rank
        self._content: tuple[Revision, Candidate, bool] | None = None
        self.document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        self.setAccessibleName(f"Candidate {rank}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.changes_button = SmallButton("Changes", self)
        self.changes_button.setAccessibleName(f"Changes in candidate {rank}")
        self.changes_button.setToolTip("Accept or reject its changes one by one")
        self.edit_button = SmallButton("Edit", self)
        self.edit_button.setAccessibleName(f"Edit candidate {rank}")
        self.edit_button.setToolTip("Edit it before accepting")
        for button in (self.changes_button, self.edit_button):
            button.setAutoRaise(True)

    def make_passive(self) -> None:
        """For a candidate that can be read, but not yet taken."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.changes_button.hide()
        self.edit_button.hide()

    def present(self, revision: Revision, candidate: Candidate, with_style: bool) -> None:
        self._content = revision, candidate, with_style
        self.setAccessibleName(f"Candidate {self._rank}: {revision.proposal}")
        self.setAccessibleDescription(describe(*self._content))
        self.changes_button.setEnabled(bool(revision.undecided))
        self._write()

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width - _TEXT_LEFT - _PADDING)
        return math.ceil(self.document.size().height()) + 2 * _PADDING

    def sizeHint(self) -> QSize:
        return QSize(320, self.heightForWidth(320))

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours(self.palette())
        with QPainter(self) as painter:
            paint_frame(painter, self)

            badge = QRectF(_PADDING, _PADDING - 1, _BADGE, _BADGE)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(shades.sentence)
            painter.drawRoundedRect(badge, 6, 6)
            painter.setPen(shades.text)
            painter.setFont(scaled(self.font(), 0.95, bold=True))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(self._rank))

            painter.translate(_TEXT_LEFT, _PADDING)
            self.document.setTextWidth(self.width() - _TEXT_LEFT - _PADDING)
            self.document.drawContents(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        right = self.width() - _PADDING // 2
        for button in (self.edit_button, self.changes_button):
            button.adjustSize()
            right -= button.width()
            button.move(right, self.height() - button.height() - _PADDING // 2 - 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        click_once(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has put the next sentence under the pointer, and it has not been read.
        event.accept()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._write()

    def _write(self) -> None:
        if self._content:
            room = self.changes_button.sizeHint().width() + self.edit_button.sizeHint().width()
            write_card(self.document, *self._content, self.font(), colours(self.palette()), room)
            self.updateGeometry()
            self.update()
