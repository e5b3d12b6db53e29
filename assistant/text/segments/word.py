"""Finds the blocks in the text of a Word file, by the outline of its paragraphs."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.text.outline import OBJECT, Entry, Outline, Role, follow
from assistant.text.segments.block import (
    Block,
    Structure,
    by_reason,
    left_alone_lines,
    spans_within,
    typed_items,
)
from assistant.text.segments.fitting import Place
from assistant.text.segments.mail import find_borrowed
from assistant.text.segments.prose import Range
from assistant.text.segments.protected import Span, merge

# Word's cells take no full stop, like headings, and have no need of Markdown's escaped bars.
_PLACES = {Role.HEADING: Place.HEADING, Role.CELL: Place.HEADING}
_COLUMN = re.compile(r"[^\t]+")
_WORDS_OF_LINE = re.compile(r"\S(?:.*\S)?")
# Equations all look alike in the text, so those of one sentence must not change places.
_OBJECTS = re.compile(rf"{OBJECT}(?:(?:(?![.!?]\s)[^\n\t{OBJECT}])*{OBJECT})*")


def read_word(text: str, outline: Outline) -> Structure:
    """The body, each text box and each note is a story, and is read as a text of its own."""
    structure = Structure()
    for _, entries in groupby(follow(outline, text), lambda placed: placed[1].story):
        structure.add(_read_story(text, list(entries)), 0)
    return structure


def _read_story(text: str, entries: Sequence[tuple[int, Entry]]) -> Structure:
    lines: list[Range] = []
    quoted: list[bool] = []
    for offset, entry in entries:
        for line in _WORDS_OF_LINE.finditer(text, offset, offset + len(entry.text)):
            lines.append(line.span())
            quoted.append(entry.is_quotation or line[0].startswith(("> ", ">>")))
        lines.append((offset + len(entry.text),) * 2)  # the blank line below it
        quoted.append(False)
    reasons = find_borrowed([text[start:end] for start, end in lines], quoted)
    starts = [start for start, _ in lines]
    blocks = by_reason(_blocks(text, entries), lambda at: reasons[bisect_right(starts, at) - 1])
    return Structure(blocks, list(left_alone_lines(lines, reasons)))


def _blocks(text: str, entries: Sequence[tuple[int, Entry]]) -> Iterator[Block]:
    list_id = None
    for offset, entry in entries:
        list_id = (list_id or offset + 1) if entry.role is Role.ITEM else None
        fixed = _fixed(replace(entry, fixed=()) if entry.is_quotation else entry, offset)
        # A tab lines up what follows it, so each side is rewritten alone.
        columns = list(_COLUMN.finditer(text, offset, offset + len(entry.text)))
        for column in columns:
            lines = [line.span() for line in _WORDS_OF_LINE.finditer(text, *column.span())]
            place = _PLACES.get(entry.role if column is columns[-1] else Role.CELL)
            for block in typed_items(text, lines, list_id):
                inside = spans_within(fixed, block.lines[0][0], block.lines[-1][1])
                yield replace(block, place=place or block.place, fixed=inside, story=entry.story)


def _fixed(entry: Entry, offset: int) -> list[Span]:
    """Widened to whole words, since half a word and a placeholder make no sense to the model."""
    text = entry.text
    spans = [Span(*match.span(), "code") for match in _OBJECTS.finditer(text)]
    for span in entry.fixed:
        start, end = span.start, span.end
        while span.kind != "struck" and start and text[start - 1 : start + 1].isalnum():
            start -= 1
        while span.kind != "struck" and end < len(text) and text[end - 1 : end + 1].isalnum():
            end += 1
        spans.append(Span(start, end, span.kind))
    return merge(Span(offset + span.start, offset + span.end, span.kind) for span in spans)
