"""Draws the underlines that are in sight, and dims what is not the writer's prose.

Qt's own underlines are one pixel thick, too faint to tell three kinds apart by their shape.
"""

import math
from collections.abc import Iterator, Sequence
from typing import cast

from PySide6.QtCore import QEvent, QLineF, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from assistant.rewriting.proofreading.advice import Kind
from ui.colours import Colours, colours
from ui.scoring.live import LiveScores, Underline
from ui.widgets import plain_tip
from ui.writing.editor import Editor
from ui.writing.marks import Layer
from ui.writing.spans import Edit, Span

_WAVELENGTH = 6  # pixels


def paint_underline(painter: QPainter, kind: Kind, line: QLineF, shades: Colours) -> None:
    """Wavy for spelling, double for grammar and dotted for informal words."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, kind is not Kind.GRAMMAR)
    if kind is Kind.SPELLING:
        painter.setPen(QPen(shades.removed, 1.3))
        rises = (1.3 * math.sin(math.tau * x / _WAVELENGTH) for x in range(round(line.dx()) + 1))
        painter.drawPolyline([line.p1() + QPointF(x, rise) for x, rise in enumerate(rises)])
    elif kind is Kind.GRAMMAR:
        painter.setPen(QPen(shades.link, 1))
        painter.drawLines([line.translated(0, -1), line.translated(0, 1)])
    else:
        pen = QPen(shades.warning, 2.2, c=Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 2.2])
        painter.setPen(pen)
        painter.drawLine(line)


class Underlines(QWidget):
    """A clear sheet over the editor's text, which the mouse passes through."""

    def __init__(self, editor: Editor, live: LiveScores, switch: QAction) -> None:
        super().__init__(editor)
        self.shown: list[Underline] = []
        self._editor = editor
        self._live = live
        self._switch = switch
        self._typed_to: int | None = None  # where a word may still be growing
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for signal in (live.changed, editor.view_changed, switch.toggled):
            signal.connect(self._refresh)
        editor.edited.connect(self._follow_typing)
        editor.cursorPositionChanged.connect(self._follow_caret)
        editor.viewport().installEventFilter(self)

    def at(self, point: QPoint) -> Underline | None:
        """The one under a point of the editor's viewport."""
        height = self._editor.fontMetrics().height()
        for underline in self.shown:
            for line in self._lines(underline.span):
                if line.x1() <= point.x() <= line.x2() and -3 <= line.y1() - point.y() <= height:
                    return underline
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = self._tip(event.pos())
            QToolTip.showText(event.globalPos(), tip and plain_tip(tip), self._editor)
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours(self.palette())
        with QPainter(self) as painter:
            for span, advice in self.shown:
                for line in self._lines(span):
                    if event.rect().top() - 3 <= line.y1() <= event.rect().bottom() + 3:
                        paint_underline(painter, advice.kind, line, shades)

    def _lines(self, span: Span) -> Iterator[QLineF]:
        """One for each line of text that `span` is on."""
        editor, at = self._editor, span.start
        while at < span.end:
            cursor = editor.cursor_over(at, at)
            block = cursor.block()
            line = block.layout().lineForTextPosition(cursor.positionInBlock())
            if not line.isValid():
                return
            stop = min(span.end, block.position() + line.textStart() + line.textLength())
            origin = editor.blockBoundingGeometry(block).topLeft() + editor.contentOffset()
            # PySide's stubs do not say that `cursorToX` gives the x and the position.
            ends = (line.cursorToX(each - block.position()) for each in (at, stop))
            left, right = (cast("tuple[float, int]", end)[0] for end in ends)
            right = min(right, line.naturalTextRect().right())  # but for a space at its end
            y = round(origin.y() + line.y() + line.ascent() + 0.75 * line.descent())
            yield QLineF(origin.x() + left, y, origin.x() + right, y)
            at = max(stop, at + 1)

    def _tip(self, point: QPoint) -> str:
        if underline := self.at(point):
            return f"{underline.advice.kind.value}: {underline.advice.reason}"
        at = self._editor.cursorForPosition(point).position()
        for span, reason in self._live.left_alone(Span(at, at)):
            if span.start <= at < span.end:
                return f"{reason.value}, so it is left alone"
        return ""

    def _follow_typing(self, edits: Sequence[Edit]) -> None:
        start, end, added, _ = edits[-1]
        self._typed_to = start + added if added + end - start == 1 else None

    def _follow_caret(self) -> None:
        if self._typed_to not in (None, self._editor.textCursor().position()):
            self._typed_to = None
            self._refresh()

    def _refresh(self) -> None:
        sight = self._editor.in_sight()
        underlines = self._live.underlines(sight) if self._switch.isChecked() else ()
        self.shown = [each for each in underlines if each.span.end != self._typed_to]
        dimmed = (span for span, _ in self._live.left_alone(sight))
        self._editor.marks.show(Layer.LEFT_ALONE, dimmed)
        self.setGeometry(self._editor.viewport().geometry())
        self.update()
