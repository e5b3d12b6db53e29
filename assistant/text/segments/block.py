"""A paragraph, heading, item or cell, and what each reader of a markup needs to make them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from assistant.text.segments.fitting import Place
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.text.segments.lines import BULLET, is_open_ended
from assistant.text.segments.markup import Marker
from assistant.text.segments.prose import Range
from assistant.text.segments.protected import Span
from assistant.text.segments.syntax import Syntax

_TASK_BOX = re.compile(r"\[[ xX-]?\]\s+")
_ALERT = re.compile(r"\[![A-Za-z]+\]|:::.*")
_FOOTNOTE = re.compile(r"\[\^[^\s\]]+\]:\s*")
_WRAPPED = 50  # characters; a shorter line was ended on purpose


@dataclass(frozen=True)
class Block:
    place: Place
    lines: list[Range]  # where each line's words lie
    list_id: int | None = None  # shared by the items of one list
    fixed: tuple[Span, ...] = ()  # kept by a rewrite; counted from the start of the first line
    syntax: Syntax = Syntax.PLAIN
    reason: Reason | None = None  # if it is rewritten only when it is selected
    continues: bool = False  # a sentence that something outside it interrupts, such as a formula
    unfinished: bool = False
    story: int = 0  # shared by the blocks of one text: a body, a footnote, a part of a mail

    def part(self, lines: list[Range]) -> "Block":
        """The block with only some of its lines."""
        origin = self.lines[0][0]
        inside = spans_within(self.fixed, lines[0][0] - origin, lines[-1][1] - origin)
        return replace(self, lines=lines, fixed=inside)


@dataclass
class Structure:
    """A text's blocks in order, and what is left alone between them."""

    blocks: list[Block] = field(default_factory=list)
    left_alone: list[LeftAlone] = field(default_factory=list)

    def add(self, other: "Structure", shift: int) -> None:
        """Append the structure of a text that starts at `shift`."""
        for block in other.blocks:
            lines = [(start + shift, end + shift) for start, end in block.lines]
            self.blocks.append(replace(block, lines=lines) if shift else block)
        for span in other.left_alone:
            self.left_alone.append(LeftAlone(span.start + shift, span.end + shift, span.reason))


def spans_within(spans: Iterable[Span], start: int, end: int) -> tuple[Span, ...]:
    """Cut to the range, and counted from its start. Half of an emphasis becomes an aside."""
    inside: list[Span] = []
    for span in spans:
        if span.start < end and start < span.end:
            low, high = max(span.start, start) - start, min(span.end, end) - start
            if not isinstance(span, Marker):
                inside.append(replace(span, start=low, end=high))
            elif start <= span.partner < end:
                inside.append(Marker(low, high, span.kind, span.partner - start))
            else:
                inside.append(Span(low, high, "aside"))
    return tuple(inside)


def by_reason(blocks: Iterable[Block], reason_at: Callable[[int], Reason | None]) -> list[Block]:
    """Divide blocks where the reason changes from line to line. It is asked by a line's start."""
    divided = []
    for block in blocks:
        for reason, lines in groupby(block.lines, lambda line: reason_at(line[0])):
            divided.append(replace(block.part(list(lines)), reason=reason or block.reason))
    return divided


def left_alone_lines(
    lines: Sequence[Range], reasons: Sequence[Reason | None]
) -> Iterator[LeftAlone]:
    """One span for each run of lines that have the same reason."""
    filled = [pair for pair in zip(lines, reasons, strict=True) if pair[0][0] < pair[0][1]]
    for reason, run in groupby(filled, lambda pair: pair[1]):
        if reason:
            ranges = [line for line, _ in run]
            yield LeftAlone(ranges[0][0], ranges[-1][1], reason)


def typed_items(text: str, ranges: list[Range], list_id: int | None) -> Iterator[Block]:
    """Divide a paragraph at the bullets and task boxes that Markdown does not know."""
    blocks = [Block(Place.BODY if list_id is None else Place.ITEM, [], list_id)]
    above = ""
    for start, end in ranges:
        line = text[start:end]
        bullet = BULLET.match(line) or _TASK_BOX.match(line)
        may_be_wrapped = blocks[-1].place is Place.BODY and line[0] not in "•◦▪‣●["
        if may_be_wrapped and len(above) > _WRAPPED and is_open_ended(above):
            bullet = None
        if bullet:
            start += bullet.end()
            if box := _TASK_BOX.match(text, start, end):
                start = box.end()
            blocks.append(Block(Place.ITEM, [], -1 if list_id is None else list_id))
        elif note := _FOOTNOTE.match(line) or _ALERT.match(line):
            start += note.end()
            blocks.append(Block(Place.BODY, []))
        while start < end and text[start].isspace():
            start += 1
        if start < end:
            blocks[-1].lines.append((start, end))
        above = line
    for block in blocks:
        if block.lines:
            yield block if block.list_id != -1 else Block(block.place, block.lines, ranges[0][0])
