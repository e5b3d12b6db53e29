"""The structure of a Word file that its plain text does not show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.text.alignment import Pair, groups, locate, pairs

# Stands in the text for an equation or a symbol.
OBJECT = "\ufffc"
# The least part of a paragraph's words that shows it to be half of a split or a merge.
SPLIT_SHARE = 0.5

_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")


class Role(Enum):
    BODY = auto()
    HEADING = auto()
    CELL = auto()
    ITEM = auto()


@dataclass(frozen=True)
class Fixed:
    """A stretch that a rewrite must keep. `kind` names its placeholder: "code" or "link"."""

    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Entry:
    """A paragraph."""

    text: str = field(repr=False)
    role: Role = Role.BODY
    fixed: tuple[Fixed, ...] = ()


Outline = tuple[Entry, ...]


def find_paragraphs(text: str) -> list[re.Match[str]]:
    """A blank line ends a paragraph, and a single line feed is a line break within one."""
    return [match for match in _PARAGRAPH.finditer(text) if not match[0].isspace()]


def pair_paragraphs(outline: Sequence[Entry], new: Sequence[str]) -> list[Pair]:
    # A rewrite keeps the number of paragraphs, and may turn one cell into the twin of the next.
    cells = {index for index, entry in enumerate(outline) if entry.role is Role.CELL}
    return pairs([entry.text for entry in outline], new, cells if len(outline) == len(new) else ())


def follow(outline: Outline, text: str) -> Iterator[tuple[int, Entry]]:
    """Each paragraph of an edited text, with its start and what it has kept of the outline."""
    found = find_paragraphs(text)
    old, new = [entry.text for entry in outline], [match[0] for match in found]
    for group in groups(old, new, pair_paragraphs(outline, new), SPLIT_SHARE):
        sources = [outline[index] for index in group.old]
        for index in group.new:
            fixed = tuple(span for entry in sources for span in _located(entry, new[index]))
            role = sources[0].role if sources else Role.BODY
            yield found[index].start(), Entry(new[index], role, fixed)


def _located(entry: Entry, text: str) -> Iterator[Fixed]:
    for span in entry.fixed:
        at = locate(entry.text, span.start, span.end, text)
        if at is None and (first := text.find(entry.text[span.start : span.end])) >= 0:
            at = first
        if at is not None:
            yield Fixed(at, at + span.end - span.start, span.kind)
