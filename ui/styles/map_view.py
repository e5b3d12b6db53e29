"""The pool as a picture. A cluster has a letter as well as a tint, so colour is never needed."""

from itertools import combinations_with_replacement
from string import ascii_uppercase

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegion,
)
from PySide6.QtWidgets import QWidget

from assistant.styles.twist.pool_map import PoolMap
from ui.colours import Colours, colours, tinted
from ui.names import title_of
from ui.styles.map_labels import place_labels, spread
from ui.widgets import scaled

_RADIUS = 10
_HALO = 26  # how far a cluster's tint reaches past its points
_MARGIN = 56
_LONGEST_LABEL = 150
_NEIGHBOURS = 3
_GOLDEN_TURN = 0.382  # of the hue circle, which keeps any number of hues apart


def cluster_name(cluster: int) -> str:
    return ascii_uppercase[cluster] if cluster < len(ascii_uppercase) else str(cluster + 1)


class MapView(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.points: list[QPointF] = []
        self.labels: list[QRectF | None] = []
        self._map = PoolMap((), (), (), ())
        self._titles: list[str] = []
        self._current = 0
        self.setAccessibleName("Map of the styles")
        self.setAccessibleDescription("The table beside it holds the same facts.")
        self.setMinimumSize(420, 320)

    def present(self, pool_map: PoolMap) -> None:
        self._map, self._current = pool_map, 0
        self._arrange()

    def point_out(self, index: int) -> None:
        self._current = index
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._arrange()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, (point, label) in enumerate(zip(self.points, self.labels, strict=True)):
            is_on_point = QLineF(point, event.position()).length() <= _RADIUS
            if is_on_point or (label and label.contains(event.position())):
                self.clicked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(shades.border)
            painter.setBrush(shades.paper)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if self.points:
                self._paint_clusters(painter, shades)
                self._paint_lines(painter, shades)
            for index in range(len(self.points)):
                self._paint_style(painter, shades, index)

    def _arrange(self) -> None:
        bounds = QRectF(self.rect()).adjusted(4, 4, -4, -4)
        self.points = spread(self._fitted(), _RADIUS, bounds)
        metrics = QFontMetricsF(self._font(bold=True))
        self._titles = [
            metrics.elidedText(title_of(name), Qt.TextElideMode.ElideRight, _LONGEST_LABEL)
            for name in self._map.names
        ]
        sizes = [QSizeF(metrics.horizontalAdvance(t) + 6, metrics.height()) for t in self._titles]
        self.labels = place_labels(self.points, sizes, _RADIUS, bounds)
        self.update()

    def _fitted(self) -> list[QPointF]:
        """Both axes keep one scale, so that distances mean the same in every direction."""
        if not self._map.points:
            return []
        xs, ys = zip(*self._map.points, strict=True)
        scale = min(
            (self.width() - 2 * _MARGIN) / max(max(xs) - min(xs), 1e-6),
            (self.height() - 2 * _MARGIN) / max(max(ys) - min(ys), 1e-6),
        )
        middle = QPointF(max(xs) + min(xs), max(ys) + min(ys)) / 2
        centre = QRectF(self.rect()).center()
        return [centre + (QPointF(x, y) - middle) * scale for x, y in self._map.points]

    def _paint_clusters(self, painter: QPainter, shades: Colours) -> None:
        for cluster in sorted(set(self._map.clusters)):
            tint = _tint(shades, cluster)
            pen = QPen(tint, 2 * _HALO, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            members = [
                p for p, c in zip(self.points, self._map.clusters, strict=True) if c == cluster
            ]
            painter.setBrush(tint)
            painter.setPen(pen)
            painter.drawPoint(members[0])
            # The triangles that share any one point cover the convex hull.
            for second, third in combinations_with_replacement(members[1:], 2):
                painter.drawPolygon([members[0], second, third])

    def _paint_lines(self, painter: QPainter, shades: Colours) -> None:
        # A line breaks where it would strike through a label.
        clear = QRegion(self.rect())
        for label in filter(None, self.labels):
            clear -= QRegion(label.toAlignedRect())
        painter.setClipRegion(clear)
        row = self._map.similarities[self._current]
        others = [i for i in range(len(row)) if i != self._current and row[i] > 0]
        for other in sorted(others, key=row.__getitem__, reverse=True)[:_NEIGHBOURS]:
            painter.setPen(QPen(shades.accent, 1 + 4 * row[other]))
            painter.drawLine(self.points[self._current], self.points[other])
        painter.setPen(QPen(shades.muted, 1, Qt.PenStyle.DotLine))
        for point, box in zip(self.points, self.labels, strict=True):
            if box:
                x = min(max(point.x(), box.left()), box.right())
                y = min(max(point.y(), box.top()), box.bottom())
                if (leader := QLineF(point, QPointF(x, y))).length() > 2 * _RADIUS:
                    painter.drawLine(leader)
        painter.setClipping(False)

    def _paint_style(self, painter: QPainter, shades: Colours, index: int) -> None:
        is_current, point = index == self._current, self.points[index]
        cluster, centred = self._map.clusters[index], Qt.AlignmentFlag.AlignCenter
        marker = QRectF(point.x() - _RADIUS, point.y() - _RADIUS, 2 * _RADIUS, 2 * _RADIUS)
        painter.setPen(QPen(shades.text, 1.2))
        painter.setBrush(shades.text if is_current else shades.paper)
        painter.drawEllipse(marker)
        painter.setPen(shades.paper if is_current else shades.text)
        painter.setFont(scaled(self.font(), 0.85, bold=True))
        painter.drawText(marker, centred, cluster_name(cluster))
        if label := self.labels[index]:
            painter.setPen(shades.text)
            painter.setFont(self._font(bold=is_current))
            painter.drawText(label, centred, self._titles[index])

    def _font(self, *, bold: bool) -> QFont:
        return scaled(self.font(), 1, bold=bold)


def _tint(shades: Colours, cluster: int) -> QColor:
    return tinted(shades, QColor.fromHsvF((0.58 + cluster * _GOLDEN_TURN) % 1, 0.75, 0.85))
