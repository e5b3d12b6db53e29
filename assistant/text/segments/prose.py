"""A block's text with its inline marks, and the masked form in which the model reads it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.utils import EnvType

from assistant.text.segments.markup import Marker, find_marks
from assistant.text.segments.protected import Span, hide, merge

PLACEHOLDER = re.compile(r"\[[a-z]+\d+\]|</?\d+>")
# Stands in for each character of an emphasis marker.
MARKER = "\u2060"
# The model knows only the kinds it was trained on, and has met this one in the most roles.
TERM_KIND = "code"

_SPACE = re.compile(r"\s+")

Range = tuple[int, int]


@dataclass(frozen=True)
class Masked:
    text: str
    originals: dict[str, str]
    gaps: tuple[str, ...]  # what each space of `text` stands for


class Prose:
    """Offsets count from the start of `text`, and are the same in `flat` and `view`.

    In `flat`, the layout between lines is spaces. `view` also hides every mark.
    """

    def __init__(
        self,
        text: str,
        lines: Sequence[Range] | None = None,
        references: EnvType | None = None,
        fixed: Sequence[Span] = (),
    ) -> None:
        self.text = text
        self.lines = lines or [(0, len(text))]
        between = zip(self.lines, self.lines[1:], strict=False)
        layout = [Span(above[1], below[0], "layout") for above, below in between]
        self.flat = hide(text, layout, " ")
        self._set_marks(find_marks(self.flat, references, fixed))

    def protect(self, ranges: Sequence[Range]) -> None:
        """Make opaque spans of `ranges`, which hold no emphasis markers."""
        markers = [mark for mark in self.marks if isinstance(mark, Marker)]
        opaque = [mark for mark in self.marks if not isinstance(mark, Marker)]
        opaque = merge(opaque + [Span(start, end, TERM_KIND) for start, end in ranges])
        marks: list[Span] = []
        for mark in sorted([*opaque, *markers], key=lambda span: span.start):
            marks.append(mark)
            match marks[-3:]:
                # As around any other span, emphasis with no words inside is part of it.
                case [Marker() as first, inner, Marker() as last] if (
                    first.partner == last.start == inner.end and first.end == inner.start
                ):
                    marks[-3:] = [Span(first.start, last.end, inner.kind)]
        self._set_marks(marks)

    def without_markers(self) -> str:
        return hide(self.flat, (mark for mark in self.marks if isinstance(mark, Marker)), MARKER)

    def _set_marks(self, marks: list[Span]) -> None:
        self.marks = marks
        self._starts = [mark.start for mark in self.marks]
        view = hide(self.flat, (mark for mark in self.marks if not isinstance(mark, Marker)))
        self.view = hide(view, (mark for mark in self.marks if isinstance(mark, Marker)), MARKER)

    def marks_in(self, start: int, end: int) -> list[Span]:
        return self.marks[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def trim(self, start: int, end: int) -> Range:
        """Without spaces, emphasis around the whole, and unpaired markers at the edges."""
        marks = self.marks_in(start, end)
        first, last = 0, len(marks) - 1
        while True:
            while start < end and self.view[start].isspace():
                start += 1
            while start < end and self.view[end - 1].isspace():
                end -= 1
            if first > last:
                return start, end
            head, tail = marks[first], marks[last]
            if isinstance(tail, Marker) and tail.end == end and not start < tail.partner < end:
                end, last = tail.start, last - 1
            elif (
                isinstance(head, Marker) and head.start == start and not start < head.partner < end
            ):
                start, first = head.end, first + 1
            else:
                return start, end

    def mask(self, start: int, end: int) -> Masked:
        """The range on one line, with `[kindN]` for opaque spans and `<N>…</N>` for emphasis."""
        pieces: list[str] = []
        gaps: list[str] = []
        originals: dict[str, str] = {}
        emphases: dict[int, int] = {}
        spans = 0

        def add_words(begin: int, stop: int) -> None:
            gaps.extend(
                self.text[slice(*m.span())] for m in _SPACE.finditer(self.flat, begin, stop)
            )
            pieces.append(_SPACE.sub(" ", self.flat[begin:stop]))

        position = start
        for mark in self.marks_in(start, end):
            if isinstance(mark, Marker) and start <= mark.partner < end:
                number = emphases.setdefault(min(mark.start, mark.partner), len(emphases) + 1)
                placeholder = f"<{number}>" if mark.kind == "open" else f"</{number}>"
            else:
                spans += 1
                placeholder = f"[{'code' if isinstance(mark, Marker) else mark.kind}{spans}]"
            add_words(position, mark.start)
            pieces.append(placeholder)
            originals[placeholder] = self.text[mark.start : mark.end]
            position = mark.end
        add_words(position, end)
        return Masked("".join(pieces), originals, tuple(gaps))
