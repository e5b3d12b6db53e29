"""The result's editor: marks what changed and what is doubtful, and scrolls with the original."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QRectF, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from assistant.text.edits.diff import Change
from ui.buttons import paint_icon
from ui.colours import colours
from ui.review.messages import reasons
from ui.review.review import Review
from ui.review.sentence import Sentence, Status, compare
from ui.widgets import plain_tip
from ui.writing.editor import Editor, selected_text
from ui.writing.marks import Layer
from ui.writing.positions import Positions, length
from ui.writing.rich_text import clipboard_data
from ui.writing.spans import Span

_Marks = defaultdict[Layer, list[Span]]
_IN_ORIGINAL = (Layer.SENTENCE, Layer.DROPPED, Layer.DOUBTFUL_WORDS)
_IN_RESULT = (Layer.MUTED, Layer.SENTENCE, Layer.DOUBTFUL, Layer.ADDED, Layer.DOUBTFUL_WORDS)
_ICON = 14  # pixels, in the margin


class ResultEditor(Editor):
    taken = Signal(object)  # the review, when some of its result is copied, cut or dragged

    def __init__(self, original: Editor) -> None:
        super().__init__()
        self.setAccessibleName("Result")
        self.setPlaceholderText("")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # The review has the history.
        self._original = original
        self._review: Review | None = None
        self._waiting: Span | None = None
        self._marks_changes = True
        self._is_scrolling = False
        # What is in sight is known only once the text has been laid out.
        self._marking = QTimer(self, singleShot=True, interval=0)
        self._marking.timeout.connect(self._mark)
        for leader, follower in ((original, self), (self, original)):
            leader.view_changed.connect(self._mark_soon)
            leader.verticalScrollBar().valueChanged.connect(partial(self._scroll, leader, follower))

    def present(self, review: Review | None, waiting: Span | None, *, marks_changes: bool) -> None:
        """`waiting` is the stretch of the original that is still to be rewritten."""
        is_gone = self._review and not review
        self._review, self._waiting, self._marks_changes = review, waiting, marks_changes
        if (review or is_gone) and not self._marking.isActive():
            self._marking.start()

    def createMimeDataFromSelection(self) -> QMimeData:
        if self._review:
            self.taken.emit(self._review)
        return clipboard_data(selected_text(self.textCursor()), formatted=True)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._review:
            position = self.cursorForPosition(event.pos()).position()
            found = self._review.in_result(position, position)
            reason = reasons(self._review.sentences[found[0]]) if found else ""
            QToolTip.showText(event.globalPos(), plain_tip(reason), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A sign in the margin tells a doubtful sentence apart without colour."""
        super().paintEvent(event)
        left = (self.document().documentMargin() - _ICON) / 2
        with QPainter(self.viewport()) as painter:
            for cursor in self.marks.cursors[Layer.DOUBTFUL]:
                start = cursor.selectionStart()
                top = self.cursorRect(self.cursor_over(start, start)).center().y() - _ICON / 2 + 1
                place = QRectF(left, top, _ICON, _ICON)
                paint_icon(painter, "triangle-alert", place, colours(self.palette()).warning)

    def _mark_soon(self) -> None:
        if self._review and not self._marking.isActive():
            self._marking.start()

    def _mark(self) -> None:
        old, new = _Marks(list), _Marks(list)
        if review := self._review:
            for index in review.in_original(*self._original.in_sight()[:2]):
                self._mark_source(review.sentences[index], review.source_span(index), old)
            for index in review.in_result(*self.in_sight()[:2]):
                sentence, span = review.sentences[index], review.result_span(index)
                self._mark_text(sentence, span, new, is_open=index == review.current)
            if self._waiting:
                start, end = map(review.to_result, self._waiting[:2])
                new[Layer.MUTED].append(Span(start, end))
            if review.current is not None:
                old[Layer.SENTENCE].append(review.source_span(review.current))
                new[Layer.SENTENCE].append(review.result_span(review.current))
        for editor, layers, marks in ((self._original, _IN_ORIGINAL, old), (self, _IN_RESULT, new)):
            for layer in layers:
                editor.marks.show(layer, marks[layer])
        self.viewport().update()

    def _mark_source(self, sentence: Sentence, span: Span, marks: _Marks) -> None:
        if sentence.status is Status.DOUBTFUL:
            words = (each for warning in sentence.warnings for each in warning.source_words)
            marks[Layer.DOUBTFUL_WORDS] += _places_of(words, sentence.source, span.start)
        if self._marks_changes:
            pieces = ((c.before, c.changed and not c.after.strip()) for c in _changes(sentence))
            marks[Layer.DROPPED] += _spans(pieces, span.start)

    def _mark_text(self, sentence: Sentence, span: Span, marks: _Marks, *, is_open: bool) -> None:
        if sentence.status is Status.LEFT_ALONE:
            marks[Layer.MUTED].append(span)
        elif sentence.status is Status.DOUBTFUL:
            marks[Layer.DOUBTFUL].append(span)
            words = (each for warning in sentence.warnings for each in warning.rewrite_words)
            marks[Layer.DOUBTFUL_WORDS] += _places_of(words, sentence.text, span.start)
        elif self._marks_changes and not is_open:  # The panel shows an open sentence's changes.
            pieces = ((change.after, change.changed) for change in _changes(sentence))
            marks[Layer.ADDED] += _spans(pieces, span.start)

    def _scroll(self, leader: Editor, follower: Editor, value: int = 0) -> None:
        review = self._review
        if not review or review.is_writing or self._is_scrolling:
            return
        self._is_scrolling = True
        bar, across = (
            leader.verticalScrollBar(),
            review.to_original if leader is self else review.to_result,
        )
        if bar.value() == bar.maximum() > 0:
            follower.verticalScrollBar().setValue(follower.verticalScrollBar().maximum())
        else:
            follower.scroll_to(across(leader.top_position()))
        self._is_scrolling = False


def _changes(sentence: Sentence) -> Iterable[Change]:
    return compare(sentence.source, sentence.text) if sentence.skipped else sentence.changes


def _spans(pieces: Iterable[tuple[str, bool]], position: int) -> Iterator[Span]:
    """Of the pieces that are wanted, in a text that is made of them all."""
    for text, is_wanted in pieces:
        if is_wanted and (words := text.strip()):
            start = position + text.index(words)
            yield Span(start, start + length(words))
        position += length(text)


def _places_of(phrases: Iterable[str], text: str, origin: int) -> Iterator[Span]:
    position = Positions(text, origin).of
    for words in dict.fromkeys(phrases):
        for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE):
            yield Span(position(found.start()), position(found.end()))
