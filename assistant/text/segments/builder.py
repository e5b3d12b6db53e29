"""Gathers the words and inline markup that an HTML or LaTeX reader meets into blocks."""

from dataclasses import replace

from assistant.text.segments.block import Block, Structure, spans_within
from assistant.text.segments.fitting import Place
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.text.segments.markup import UNSEEN, Marker
from assistant.text.segments.prose import Range
from assistant.text.segments.protected import Span
from assistant.text.segments.syntax import Syntax

_WORDS, _BREAK = "words", "break"
_BLANK = (*UNSEEN, "space", _BREAK)


class Builder:
    """Everything is given in the text's order. What is not given lies between blocks."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.structure = Structure()
        self._text = text
        self._syntax = syntax
        self._block = Block(Place.BODY, [], syntax=syntax)  # what the next block is to be
        self._spans: list[Span] = []
        self._opened: list[tuple[str, int]] = []  # names, and indices in `_spans`
        self._last_seen = -1  # the index of the last span that a reader of the page would see

    def words(self, start: int, end: int) -> None:
        words = self._text[start:end]
        if stripped := words.strip():
            start += len(words) - len(words.lstrip())
            self.add(Span(start, start + len(stripped), _WORDS))

    def add(self, span: Span, reason: Reason | None = None) -> None:
        """Something within a sentence. With a `reason`, the user is shown that it is kept."""
        if span.kind not in _BLANK:
            self._last_seen = len(self._spans)
        self._spans.append(span)
        if reason:
            self.structure.left_alone.append(LeftAlone(span.start, span.end, reason))

    def skip(self, start: int, end: int, reason: Reason, *, mid_sentence: bool = False) -> None:
        """Something between blocks that the user is shown to be kept."""
        self.cut(mid_sentence=mid_sentence)
        if start < end:
            self.structure.left_alone.append(LeftAlone(start, end, reason))

    def open(self, start: int, end: int, name: str = "") -> None:
        """The start of an emphasis. It stays an aside unless it closes within the block."""
        self._opened.append((name, len(self._spans)))
        self._spans.append(Span(start, end, "aside"))

    def close(self, start: int, end: int, name: str = "", *, is_emphasis: bool = True) -> None:
        index = self._opened.pop()[1] if self._opened and self._opened[-1][0] == name else None
        if index is None or self._last_seen < index or not is_emphasis:
            self._spans.append(Span(start, end, "aside"))
            return
        first, second, last = self._spans[index], self._spans[index + 1], self._spans[-1]
        if isinstance(last, Marker) and (last.partner, last.end) == (first.end, start):
            # Two emphases on the same words are shown to the model as one.
            first, start = Span(first.start, second.end, first.kind), last.start
            del self._spans[-1], self._spans[index + 1]
        self._spans[index] = Marker(first.start, first.end, "open", start)
        self.add(Marker(start, end, "close", first.start))

    def break_line(self, start: int, end: int) -> None:
        """Two breaks with nothing to see between them end the block."""
        if any(span.kind == _BREAK for span in self._spans[self._last_seen + 1 :]):
            self.cut()
        else:
            self._spans.append(Span(start, end, _BREAK))

    def begin(self, place: Place, list_id: int | None = None, reason: Reason | None = None) -> None:
        """End the block, and say what those that follow are."""
        self.cut()
        self._block = Block(place, [], list_id, syntax=self._syntax, reason=reason)

    def cut(self, *, mid_sentence: bool = False) -> None:
        """End the block. With `mid_sentence`, its sentence may go on in the next."""
        if lines := self._lines():
            marks = (span for span in self._spans if span.kind not in (_WORDS, _BREAK))
            fixed = spans_within(marks, lines[0][0], lines[-1][1])
            block = replace(self._block, lines=lines, fixed=fixed, unfinished=mid_sentence)
            self.structure.blocks.append(block)
        if (lines or mid_sentence) and self._block.continues != mid_sentence:
            self._block = replace(self._block, continues=mid_sentence)
        self._spans, self._opened, self._last_seen = [], [], -1

    def _lines(self) -> list[Range]:
        lines: list[Range] = []
        is_new = True
        for span in self._spans:
            if span.kind == _BREAK:
                is_new = True
            elif span.kind not in _BLANK:
                lines.append((span.start if is_new else lines.pop()[0], span.end))
                is_new = False
        return lines
