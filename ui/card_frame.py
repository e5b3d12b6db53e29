"""The rounded frame that every kind of card has."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from ui.colours import colours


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
