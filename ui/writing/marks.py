"""Highlights. They are drawn over the text, and are no part of it or its undo."""

from collections.abc import Iterable
from enum import Enum, auto

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from ui.colours import colours
from ui.writing.spans import Span


class Layer(Enum):
    """From the bottom up."""

    MUTED = auto()  # text that is not rewritten, or not yet
    LEFT_ALONE = auto()  # not the writer's prose
    SENTENCE = auto()
    DOUBTFUL = auto()
    ADDED = auto()
    DROPPED = auto()
    DOUBTFUL_WORDS = auto()
    FOUND = auto()


class Marks:
    """Qt visits every mark on every edit, so a layer is given only what is in sight."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self.cursors: dict[Layer, list[QTextCursor]] = {layer: [] for layer in Layer}

    def show(self, layer: Layer, spans: Iterable[Span]) -> None:
        places = [(span.start, span.end) for span in spans]
        if places != [(c.selectionStart(), c.selectionEnd()) for c in self.cursors[layer]]:
            self.cursors[layer] = [self._cursor(*place) for place in places]
            self.restyle()

    def restyle(self) -> None:
        shades = colours(self._editor.palette())
        looks = {layer: QTextCharFormat() for layer in Layer}
        looks[Layer.MUTED].setForeground(shades.muted)
        looks[Layer.LEFT_ALONE].setForeground(shades.muted)
        looks[Layer.SENTENCE].setBackground(shades.sentence)
        looks[Layer.DOUBTFUL].setBackground(shades.alert)
        looks[Layer.ADDED].setBackground(shades.added)
        looks[Layer.DROPPED].setForeground(shades.removed)
        looks[Layer.DROPPED].setFontStrikeOut(True)
        looks[Layer.DOUBTFUL_WORDS].setBackground(shades.found)
        looks[Layer.DOUBTFUL_WORDS].setFontUnderline(True)
        looks[Layer.FOUND].setBackground(shades.found)
        selections = []
        for layer, cursors in self.cursors.items():
            for cursor in cursors:
                selection = QTextEdit.ExtraSelection()
                selection.cursor, selection.format = cursor, looks[layer]
                selections.append(selection)
        self._editor.setExtraSelections(selections)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._editor.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor
