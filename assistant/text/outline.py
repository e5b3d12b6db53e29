"""The structure of a Word file that its plain text does not show."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import accumulate, pairwise

from assistant.text.alignment import Group, Pair, group_sentences, groups, locate, pairs
from assistant.text.moves import find_moves, moved_units

# Stands in the text for an equation or a symbol.
OBJECT = "\ufffc"
# The least part of a paragraph's words that shows it to be half of a split or a merge.
SPLIT_SHARE = 0.5

_FEW_SPANS = 8  # More are sought sentence by sentence, which keeps the time linear.
_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")


class Role(Enum):
    BODY = auto()
    HEADING = auto()
    CELL = auto()
    ITEM = auto()


@dataclass(frozen=True)
class Fixed:
    """A stretch that a rewrite must keep. `kind` is "code", "link", "quote" or "struck"."""

    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Entry:
    """A paragraph."""

    text: str = field(repr=False)
    role: Role = Role.BODY
    fixed: tuple[Fixed, ...] = ()
    story: int = 0  # 0 for the body; each text box, footnote and endnote has a number of its own
    after_blank: tuple[int, ...] = ()  # the numbers of its lines that Word shows below a blank one

    @property
    def is_quotation(self) -> bool:
        return self.fixed == (Fixed(0, len(self.text), "quote"),)


Outline = tuple[Entry, ...]


def find_paragraphs(text: str) -> list[re.Match[str]]:
    """A blank line ends a paragraph, and a single line feed is a line break within one."""
    return [match for match in _PARAGRAPH.finditer(text) if not match[0].isspace()]


def pair_paragraphs(outline: Sequence[Entry], new: Sequence[str]) -> list[Pair]:
    # A rewrite keeps the number of paragraphs, and may make a cell or a note equal to the next.
    firm = {i for i, entry in enumerate(outline) if entry.role is Role.CELL or entry.story}
    return pairs([entry.text for entry in outline], new, firm if len(outline) == len(new) else ())


def group_paragraphs(outline: Sequence[Entry], new: Sequence[str]) -> list[Group]:
    old, paired = [entry.text for entry in outline], pair_paragraphs(outline, new)
    return groups(old, new, paired, SPLIT_SHARE, lambda i: outline[i].story == outline[i + 1].story)


def story_of(outline: Sequence[Entry], group: Group) -> int:
    """A new paragraph belongs to the body, unless it lies between two of one text box or note."""
    at = group.old.start
    is_inside = 0 < at < len(outline) and outline[at - 1].story == outline[at].story
    return outline[at].story if group.old or is_inside else 0


def follow(outline: Outline, text: str) -> Iterator[tuple[int, Entry]]:
    """Each paragraph of an edited text, with its start and what it has kept of the outline.

    One that Word shows with a blank line in it is given as two.
    """
    found = find_paragraphs(text)
    old, new = [entry.text for entry in outline], [match[0] for match in found]
    grouped = group_paragraphs(outline, new)
    moved = {j: outline[i] for i, j in moved_units(old, new, grouped)}
    pasted: dict[int, list[Fixed]] = defaultdict(list)
    if any(outline[i].fixed for group in grouped if not group.is_same(old, new) for i in group.old):
        for cut, paste in find_moves(old, new, grouped):
            source = _slice(outline[cut.paragraph], cut.start, cut.end)
            spans = _located(source, paste.of(new))
            pasted[paste.paragraph] += (_shifted(span, paste.start) for span in spans)
    for group in grouped:
        for index in group.new:
            sources = [moved[index]] if index in moved else [outline[i] for i in group.old]
            first = sources[0] if sources else Entry("", story=story_of(outline, group))
            yield from _parts(
                found[index].start(), _edited(first, sources, new[index], pasted[index])
            )


def _edited(first: Entry, sources: Sequence[Entry], text: str, pasted: Sequence[Fixed]) -> Entry:
    if text == first.text:
        return first
    fixed = {*pasted, *(span for entry in sources for span in _located(entry, text))}
    if sources and all(entry.is_quotation for entry in sources):
        fixed = {Fixed(0, len(text), "quote")}
    has_same_lines = text.count("\n") == first.text.count("\n")
    ordered = tuple(sorted(fixed, key=lambda span: (span.start, span.end, span.kind)))
    return Entry(
        text, first.role, ordered, first.story, first.after_blank if has_same_lines else ()
    )


def _parts(offset: int, entry: Entry) -> Iterator[tuple[int, Entry]]:
    if not entry.after_blank:
        yield offset, entry
        return
    starts = list(accumulate((len(line) + 1 for line in entry.text.split("\n")), initial=0))
    for start, stop in pairwise([0, *(starts[line] for line in entry.after_blank), starts[-1]]):
        yield offset + start, _slice(entry, start, stop - 1)


def _slice(entry: Entry, start: int, end: int) -> Entry:
    fixed = tuple(
        Fixed(max(span.start, start) - start, min(span.end, end) - start, span.kind)
        for span in entry.fixed
        if span.start < end and start < span.end
    )
    return Entry(entry.text[start:end], entry.role, fixed, entry.story)


def _shifted(span: Fixed, offset: int) -> Fixed:
    return replace(span, start=span.start + offset, end=span.end + offset)


def _located(entry: Entry, text: str) -> Iterator[Fixed]:
    """Where the entry's fixed spans are in `text`."""
    old_cuts, new_cuts = [0, len(entry.text)], [0, len(text)]
    if len(entry.fixed) > _FEW_SPANS:
        olds, news, grouped = group_sentences(entry.text, text)
        old_at, new_at = (list(accumulate(map(len, side), initial=0)) for side in (olds, news))
        old_cuts = [0, *(old_at[group.old.stop] for group in grouped)]
        new_cuts = [0, *(new_at[group.new.stop] for group in grouped)]
    for span in entry.fixed:
        first, last = bisect_right(old_cuts, span.start) - 1, bisect_left(old_cuts, span.end)
        old, new = (
            entry.text[old_cuts[first] : old_cuts[last]],
            text[new_cuts[first] : new_cuts[last]],
        )
        at = locate(old, span.start - old_cuts[first], span.end - old_cuts[first], new)
        at = text.find(entry.text[span.start : span.end]) if at is None else at + new_cuts[first]
        if at >= 0:
            yield _shifted(span, at - span.start)
