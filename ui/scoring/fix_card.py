"""The card below an underlined word. It leaves the keyboard in the text until it is asked for."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, QPoint, QRectF, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QVBoxLayout, QWidget

from ui.buttons import Button, Look
from ui.colours import colours
from ui.scoring.live import Underline
from ui.scoring.underlines import paint_underline
from ui.widgets import plain_label
from ui.writing.editor import Editor

_MARGIN, _GAP = 14, 6  # pixels
_NARROWEST, _WIDEST = 260, 420


class FixCard(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.underline: Underline | None = None
        self.buttons: list[Button] = []
        self._editor = editor
        self._title = plain_label(bold=True)
        self._reason = plain_label()
        self._fixes, self._others = QHBoxLayout(), QHBoxLayout()
        self.setAccessibleName("Fixes")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_MARGIN, _MARGIN - 2, _MARGIN, _MARGIN - 2)
        layout.setSpacing(_GAP + 2)
        layout.addWidget(self._title)
        layout.addWidget(self._reason)
        for row in (self._fixes, self._others):
            row.setSpacing(_GAP)
            row.setAlignment(Qt.AlignmentFlag.AlignLeft)
            layout.addLayout(row)
        self.hide()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def has_keyboard(self) -> bool:
        return any(button.hasFocus() for button in self.buttons)

    def present(
        self, underline: Underline, fixes: Sequence[QAction], others: Sequence[QAction]
    ) -> None:
        self.dismiss()
        for button in self.buttons:
            button.setParent(None)
            button.deleteLater()
        self.underline, self.buttons, advice = underline, [], underline.advice
        self._title.setText(advice.kind.value)
        self._reason.setText(advice.reason)
        for action in fixes:
            self._add(action, self._fixes, Look.PLAIN if self.buttons else Look.PRIMARY)
        for action in others:
            self._add(action, self._others, Look.QUIET)
        # The card must be in the window's own layer, or the editor's edge would cut it off.
        self.setParent(self._editor.window())
        self._place(underline, [self.buttons[: len(fixes)], self.buttons[len(fixes) :]])
        self.show()
        self.raise_()
        spoken = f"{advice.kind.value}, “{advice.words}”. {advice.reason}"
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, spoken))

    def take_keyboard(self) -> None:
        self.buttons[0].setFocus()

    def dismiss(self) -> None:
        if self.has_keyboard:
            self._editor.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # as an override too, which keeps the key from the window's commands
            if event.type() == QEvent.Type.KeyPress:
                self.dismiss()
            return True
        return super().event(event)

    def focusNextPrevChild(self, is_forwards: bool) -> bool:
        """Tab and the arrow keys go round the card."""
        focused = next((i for i, button in enumerate(self.buttons) if button.hasFocus()), 0)
        self.buttons[(focused + (1 if is_forwards else -1)) % len(self.buttons)].setFocus()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        title, shades = self._title, colours(self.palette())
        left, y = title.x(), title.y() + title.height() + 1
        line = QLineF(left, y, left + title.fontMetrics().horizontalAdvance(title.text()), y)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(shades.muted)
            painter.setBrush(self.palette().window())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if self.underline:
                paint_underline(painter, self.underline.advice.kind, line, shades)

    def _add(self, action: QAction, row: QBoxLayout, look: Look) -> None:
        button = Button(action, action.text(), look=look)
        button.setAccessibleName(action.text().replace("&&", "&"))
        button.clicked.connect(self.dismiss)
        action.setParent(button)
        row.addWidget(button)
        button.show()
        self.buttons.append(button)

    def _place(self, underline: Underline, rows: Sequence[Sequence[Button]]) -> None:
        """Below the words, or above them where there is no room."""
        window, editor = self._editor.window(), self._editor
        widest = max(sum(button.sizeHint().width() + _GAP for button in row) for row in rows)
        one_line = self._reason.fontMetrics().horizontalAdvance(self._reason.text()) + 4
        width = max(_NARROWEST, widest + 2 * _MARGIN, min(one_line + 2 * _MARGIN, _WIDEST))
        self.resize(width, self.heightForWidth(width))
        caret = editor.cursorRect(editor.cursor_over(underline.span.start, underline.span.start))
        top_left = editor.viewport().mapTo(window, caret.topLeft())
        y = top_left.y() + caret.height() + _GAP
        if y + self.height() > window.height():
            y = top_left.y() - self.height() - _GAP
        self.move(QPoint(max(0, min(top_left.x() - _MARGIN, window.width() - width)), max(0, y)))

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new is not self._editor and not self.isAncestorOf(new):
            self.hide()
