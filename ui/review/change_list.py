"""A candidate's changes, each with buttons to accept or reject it alone."""

import math
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from assistant.text.edits.revision import Revision
from ui.colours import colours
from ui.review.card_text import describe_change, write_change
from ui.review.small_button import SmallButton

_INDENT = 32  # under the words of its card


class _Words(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._content: tuple[Revision, int] | None = None
        self.document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, revision: Revision, piece: int) -> None:
        self._content = revision, piece
        write_change(self.document, revision, piece, self.font(), colours(self.palette()))
        self.updateGeometry()
        self.update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._content:
            self.present(*self._content)

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width)
        return math.ceil(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(200))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(0, (self.height() - self.heightForWidth(self.width())) // 2)
            self.document.drawContents(painter)


class ChangeRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = _Words()
        self.accept_button = SmallButton("Accept")
        self.reject_button = SmallButton("Reject")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.words, 1)
        layout.addWidget(self.accept_button)
        layout.addWidget(self.reject_button)

    def present(self, revision: Revision, piece: int) -> None:
        self.words.present(revision, piece)
        change = describe_change(revision.pieces[piece])
        self.accept_button.setAccessibleName(f"Accept: {change}")
        self.reject_button.setAccessibleName(f"Reject: {change}")


class ChangeList(QWidget):
    decided = Signal(int, bool)  # the piece of the revision, and whether it is accepted
    walked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        self.rows: list[ChangeRow] = []
        self._revision = Revision(())
        self._last_decided = 0
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(_INDENT + 12, 8, 8, 8)
        self._layout.setSpacing(4)

    def present(self, revision: Revision) -> None:
        if revision.pieces and len(revision.undecided) != len(self._revision.undecided) - 1:
            self._last_decided = 0
        self._revision, pieces = revision, revision.undecided
        while len(self.rows) < len(pieces):
            self._add_row()
        for index, row in enumerate(self.rows):
            if index < len(pieces):
                row.present(revision, pieces[index])
            row.setVisible(index < len(pieces))

    def take_focus(self) -> None:
        last = len(self._revision.undecided) - 1
        self.rows[min(self._last_decided, last)].accept_button.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        index = next((i for i, row in enumerate(self.rows) if row.isAncestorOf(focused)), 0)
        match event.key():
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                index += 1 if event.key() == Qt.Key.Key_Down else -1
                self.rows[index % len(self._revision.undecided)].accept_button.setFocus()
                self.walked.emit()
            case Qt.Key.Key_Left:
                self.rows[index].accept_button.setFocus()
            case Qt.Key.Key_Right:
                self.rows[index].reject_button.setFocus()
            case Qt.Key.Key_Delete | Qt.Key.Key_Backspace if not event.isAutoRepeat():
                self._decide(index, False)
            case _:
                super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(shades.border)
            painter.setBrush(shades.paper)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(_INDENT, 0.5, -0.5, -0.5), 8, 8)

    def _add_row(self) -> None:
        row, index = ChangeRow(), len(self.rows)
        row.accept_button.clicked.connect(partial(self._decide, index, True))
        row.reject_button.clicked.connect(partial(self._decide, index, False))
        self.rows.append(row)
        self._layout.addWidget(row)

    def _decide(self, index: int, accept: bool, checked: bool = False) -> None:
        self._last_decided = index
        self.decided.emit(self._revision.undecided[index], accept)
