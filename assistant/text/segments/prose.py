"""A block's text with its inline marks, and the masked form in which the model reads it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it.utils import EnvType

from assistant.text.segments.markup import UNSEEN, Character, Marker, find_marks
from assistant.text.segments.protected import Span, hide, merge
from assistant.text.segments.syntax import Syntax

PLACEHOLDER = re.compile(r"\[[a-z]+\d+\]|</?\d+>")
# Stands in for each character of an emphasis marker.
MARKER = "\u2060"
# The model knows only the kinds it was trained on, and has met this one in the most roles.
TERM_KIND = "code"

_KNOWN_KINDS = ("code", "quote", "link", "email", "file", "name")
_SPACE = re.compile(r"\s+")

Range = tuple[int, int]


@dataclass(frozen=True)
class Masked:
    text: str
    originals: dict[str, str]
    gaps: tuple[str, ...]  # what each space of `text` stands for
    escapes: tuple[tuple[str, str], ...]  # characters of `text`, and how the markup spells them


class Prose:
    """Offsets count from the start of `text`, and are the same in `flat` and `view`.

    In `flat`, the layout between lines is spaces, and so are struck words and comments that stand
    between other words. `view` also hides every mark.
    """

    def __init__(
        self,
        text: str,
        lines: Sequence[Range] | None = None,
        references: EnvType | None = None,
        fixed: Sequence[Span] = (),
        syntax: Syntax = Syntax.PLAIN,
    ) -> None:
        self.text = text
        self.lines = lines or [(0, len(text))]
        between = zip(self.lines, self.lines[1:], strict=False)
        layout = [Span(above[1], below[0], "layout") for above, below in between]
        self._characters = [span for span in fixed if isinstance(span, Character)]
        flat = hide(_with_characters(text, self._characters), layout, " ")
        is_markdown = not syntax.has_tags
        if not is_markdown:
            blank = [span for span in fixed if span.kind == "space"]
            flat = hide(_SPACE.sub(lambda space: " " * len(space[0]), flat), blank, " ")
            asides = _between_words(flat, fixed)
            flat = hide(flat, asides, " ")
            unread = {*blank, *asides, *self._characters}
            fixed = [span for span in fixed if span not in unread]
        marks = find_marks(flat, references, fixed, is_markdown=is_markdown)
        self.unseen = _between_words(flat, marks)
        self.flat = hide(flat, self.unseen, " ")
        unseen = set(self.unseen)
        self._set_marks([mark for mark in marks if mark not in unseen])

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
        self.marks = [self._to_end_of_character(mark) for mark in marks]
        self._starts = [mark.start for mark in self.marks]
        view = hide(self.flat, (mark for mark in self.marks if not isinstance(mark, Marker)))
        self.view = hide(view, (mark for mark in self.marks if isinstance(mark, Marker)), MARKER)

    def _to_end_of_character(self, mark: Span) -> Span:
        end = mark.end
        while self._characters and self.flat[end : end + 1] == MARKER:
            end += 1
        return mark if end == mark.end else Span(mark.start, end, mark.kind)

    def is_tied(self, start: int, end: int) -> bool:
        """Whether the space is one with which LaTeX's writers show that no sentence ends."""
        return self.text[start:end] in ("~", "\\ ", "\\,")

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
            words = _SPACE.sub(" ", self.flat[begin:stop])
            pieces.append(words.replace(MARKER, "") if self._characters else words)

        position = start
        for mark in self.marks_in(start, end):
            if isinstance(mark, Marker) and start <= mark.partner < end:
                number = emphases.setdefault(min(mark.start, mark.partner), len(emphases) + 1)
                placeholder = f"<{number}>" if mark.kind == "open" else f"</{number}>"
            else:
                spans += 1
                placeholder = f"[{mark.kind if mark.kind in _KNOWN_KINDS else 'code'}{spans}]"
            add_words(position, mark.start)
            pieces.append(placeholder)
            originals[placeholder] = self.text[mark.start : mark.end]
            position = mark.end
        add_words(position, end)
        first, last = (bisect_left(self._characters, at, key=_start) for at in (start, end))
        escapes = {c.character: self.text[c.start : c.end] for c in self._characters[first:last]}
        return Masked("".join(pieces), originals, tuple(gaps), tuple(escapes.items()))


def _start(span: Span) -> int:
    return span.start


def _with_characters(text: str, characters: Sequence[Character]) -> str:
    """`text` at the same length, with each character in place of its spelling."""
    pieces: list[str] = []
    position = 0
    for each in characters:
        pieces += (text[position : each.start], each.character.ljust(each.end - each.start, MARKER))
        position = each.end
    return "".join(pieces) + text[position:]


def _between_words(flat: str, marks: Sequence[Span]) -> list[Span]:
    """The unseen spans that can be read as a space. One within a word needs a placeholder."""
    runs: list[list[Span]] = []
    for mark in marks:
        if mark.kind in UNSEEN and runs and runs[-1][-1].end == mark.start:
            runs[-1].append(mark)
        elif mark.kind in UNSEEN:
            runs.append([mark])
    # The markers of an emphasis around it or beside it take no room.
    ends = {mark.start: mark.end for mark in marks if isinstance(mark, Marker)}
    found: list[Span] = []
    for run in runs:
        start, end = run[0].start, run[-1].end
        while end in ends:
            end = ends[end]
        before, after = flat[max(start - 1, 0) : start], flat[end : end + 1]
        if not after.strip() or (not before.strip() and after.isalnum()):
            found += run
    return found
