"""The list from which the style in use is picked."""

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox

from ui.buttons import ICON, Look, control_height, paint_control, paint_icon
from ui.names import title_of
from ui.styles.selection import StyleSelection
from ui.widgets import plain_tip

_NARROWEST, _LONGEST_TITLE, _PADDING = 170, 300, 12  # pixels


class StylePicker(QComboBox):
    def __init__(self, selection: StyleSelection) -> None:
        super().__init__(maxVisibleItems=20)
        self._selection = selection
        self.setAccessibleName("Style")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.currentIndexChanged.connect(self._pick)
        selection.changed.connect(self._present)
        self._present()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._label()) + ICON + 3 * _PADDING
        return QSize(max(width, _NARROWEST), control_height(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = paint_control(painter, self, Look.PLAIN, is_down=False)
            arrow = QRectF(self.width() - ICON - 10, (self.height() - ICON) / 2, ICON, ICON)
            paint_icon(painter, "chevron-down", arrow, ink)
            painter.setPen(ink)
            place = self.rect().adjusted(_PADDING, 0, 0, 0)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, self._label())

    def _label(self) -> str:
        return self._fitted(self._selection.blend.title_with_strength)

    def _present(self) -> None:
        blend, styles = self._selection.blend, self._selection.styles
        is_blend = len(blend.shares) > 1
        with QSignalBlocker(self):
            self.clear()
            for name, style in styles.items():
                self.addItem(self._fitted(title_of(name)), name)
                tip = plain_tip(style.description)
                self.setItemData(self.count() - 1, tip, Qt.ItemDataRole.ToolTipRole)
            if is_blend:
                self.insertItem(0, self._fitted(blend.title))
            self.setCurrentIndex(0 if is_blend else self.findData(blend.names[0]))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole) or plain_tip(blend.title))
        self.updateGeometry()
        self.update()

    def _fitted(self, title: str) -> str:
        return self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, _LONGEST_TITLE)

    def _pick(self) -> None:
        if name := self.currentData():
            self._selection.pick(name)
