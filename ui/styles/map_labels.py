"""Finds each point's label a place where it covers no point and no other label."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF

_GAP = 3  # pixels
_STEP = 14  # between one ring of places and the next
_RINGS = 16
# In twelfths of a turn from the right: the sides first, where a label reads best.
_TURNS = (0, 6, 9, 3, 11, 1, 7, 5, 10, 2, 8, 4)


def spread(points: Sequence[QPointF], radius: float, bounds: QRectF) -> list[QPointF]:
    """`points`, each moved just far enough that its marker hides no other."""
    size, markers = QSizeF(2 * radius, 2 * radius), list[QRectF]()
    for point in points:
        own = _around(point, size)
        places = (own, *_places(point, size, radius))
        markers.append(_first_free(places, markers, bounds) or own)
    return [marker.center() for marker in markers]


def place_labels(
    points: Sequence[QPointF], sizes: Sequence[QSizeF], radius: float, bounds: QRectF
) -> list[QRectF | None]:
    """None for a label that there is no room for."""
    taken = [_around(point, QSizeF(2 * radius, 2 * radius)) for point in points]
    labels = []
    for point, size in zip(points, sizes, strict=True):
        label = _first_free(_places(point, size, radius), taken, bounds)
        labels.append(label)
        taken += [label] if label else []
    return labels


def _first_free(
    places: Iterator[QRectF] | Sequence[QRectF], taken: Sequence[QRectF], bounds: QRectF
) -> QRectF | None:
    for place in places:
        padded = place.adjusted(-_GAP, -_GAP, _GAP, _GAP)
        if bounds.contains(place) and not any(map(padded.intersects, taken)):
            return place
    return None


def _places(point: QPointF, size: QSizeF, radius: float) -> Iterator[QRectF]:
    """Nearest first."""
    for ring in range(_RINGS):
        away = radius + _GAP + 1 + ring * _STEP
        for turn in _TURNS:
            x, y = math.cos(turn * math.tau / 12), math.sin(turn * math.tau / 12)
            # Onto the sides of a square, since it is boxes that must not touch.
            reach = max(abs(x), abs(y))
            across, down = away + size.width() / 2, away + size.height() / 2
            yield _around(point + QPointF(x / reach * across, y / reach * down), size)


def _around(centre: QPointF, size: QSizeF) -> QRectF:
    return QRectF(centre - QPointF(size.width() / 2, size.height() / 2), size)
