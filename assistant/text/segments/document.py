"""Splits a document into the segments that are rewritten. All else is layout, and is kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.utils import EnvType

from assistant.text.outline import Outline
from assistant.text.segments.block import Block, Structure
from assistant.text.segments.blocks import find_structure
from assistant.text.segments.fitting import Fit, Place
from assistant.text.segments.language import is_english
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.text.segments.mail import count_headers
from assistant.text.segments.passages import Passage, find_passages
from assistant.text.segments.prose import PLACEHOLDER, Prose
from assistant.text.segments.segment import Segment
from assistant.text.segments.sentences import find_pieces
from assistant.text.segments.structured import require_prose
from assistant.text.segments.syntax import Syntax
from assistant.text.segments.terms import Terms

# Emoticons, list letters and figures with a unit ("5pm", "3x") hold letters but are not words.
_NOT_WORD = re.compile(
    r"(?<!\S)(?:[:;=xX]-?[DPp]|[:;=]-?[Oo]|[vV]?[$€£]?\d[\d.,:]*[A-Za-z]{0,2})\b"
)
_WORD = re.compile(r"[^\W\d_]{2}|(?<!\S)[^\W\d_] [^\W\d_]|^[ku]\b|[\u0900-\u0dff\u3040-\ud7a3]")
_MATHS_OR_STRUCK = re.compile(r"[$\\~<>=^≤≥≠≈+*×·÷±−²³√(_/\u0336]")
_REASONS = {"maths": Reason.MATHS, "struck": Reason.STRUCK}


def split(
    text: str,
    terms: Sequence[str] = (),
    outline: Outline | Syntax | None = None,
    *,
    is_whole: bool = True,
) -> list[Segment]:
    """The writer's own prose, in order and not overlapping. `terms` are protected as code is.

    `outline` and `is_whole` are as for `find_structure`.
    """
    references: EnvType = {}
    blocks = find_structure(text, references, outline, is_whole=is_whole).blocks
    return _split_own(text, blocks, references, terms)


def split_for_rewrite(
    text: str,
    terms: Sequence[str],
    outline: Outline | Syntax | None,
    within: tuple[int, int] | None,
) -> list[Segment]:
    """As `split`, with what would be left alone if the user has selected it.

    Selecting all asks for no more than the writer's own prose, unless the text holds none.
    Raises `InputError` for data and source code.
    """
    start, end = within or (0, 0)
    is_all = not text[:start].strip() and not text[end:].strip()
    if start == end or is_all:
        require_prose(text, outline)
    references: EnvType = {}
    structure = find_structure(text, references, outline)
    own = _split_own(text, structure.blocks, references, terms)
    # A range that starts where a sentence ends is the rest of a rewrite that was interrupted.
    if start == end or (is_all and own) or any(segment.end == start for segment in own):
        return own

    more = _selected(text, structure, references, terms, (start, end), is_all=is_all)
    # Selected words that are struck, or in a comment, lie within one of the writer's sentences.
    edges = more[:1] + more[-1:]
    own = [each for each in own if not any(_overlaps(each, e.start, e.end) for e in edges)]
    if not any(each.english for each in own if _overlaps(each, start, end)):
        own = [replace(e, english=True) if _overlaps(e, start, end) else e for e in own]
    return sorted(own + more, key=lambda segment: segment.start)


def left_alone(text: str, outline: Outline | Syntax | None = None) -> list[LeftAlone]:
    """What a rewrite passes over and why, in order and not overlapping.

    Other languages are not among them, since that takes a full `split`: see `Segment.english`.
    """
    structure = find_structure(text, {}, outline)
    return left_alone_in(text, structure, structure.blocks)


def left_alone_in(text: str, structure: Structure, blocks: Iterable[Block]) -> list[LeftAlone]:
    """What lies between the blocks of `structure`, and within `blocks`."""
    spans = list(structure.left_alone)
    for block in blocks:
        offset = block.lines[0][0]
        may_hold = block.fixed or _MATHS_OR_STRUCK.search(text, offset, block.lines[-1][1])
        if may_hold and not block.reason and not block.syntax.has_tags:
            prose = _prose(text, block, {})
            quotes = (span for span in block.fixed if span.kind == "quote")
            spans += (LeftAlone(offset + q.start, offset + q.end, Reason.QUOTED) for q in quotes)
            for mark in (*prose.marks, *prose.unseen):
                if reason := _REASONS.get(mark.kind):
                    spans.append(LeftAlone(offset + mark.start, offset + mark.end, reason))
    apart: list[LeftAlone] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not apart or span.start >= apart[-1].end:
            apart.append(span)
    return apart


def _overlaps(segment: Segment, start: int, end: int) -> bool:
    return segment.start < end and start < segment.end


def _selected(
    text: str,
    structure: Structure,
    references: EnvType,
    terms: Sequence[str],
    within: tuple[int, int],
    *,
    is_all: bool,
) -> list[Segment]:
    """The quotations and signatures that a selection touches. Or else, if it lies within one
    comment, struck passage or piece of code, its words read as a text of their own."""
    start, end = within
    touched = [b for b in structure.blocks if b.lines[0][0] < end and start < b.lines[-1][1]]
    borrowed = [block for block in touched if block.reason]
    if is_all:
        borrowed = list(_without_headers(text, borrowed))
    found = [each for block in borrowed for each in _split(text, [block], references, terms)]
    around = (each for each in left_alone_in(text, structure, touched) if each.end >= end)
    span = next((each for each in around if each.start <= start), None)
    if found or is_all or not span or span.reason is Reason.MATHS:
        return found
    nearest = min(structure.blocks, key=lambda block: abs(block.lines[0][0] - start), default=None)
    syntax = nearest.syntax if nearest and span.reason is not Reason.COMMENT else Syntax.PLAIN
    start = end - len(text[start:end].lstrip("%~ \t"))
    found = split(text[start:end].rstrip("~"), terms, syntax, is_whole=False)
    return [replace(each, start=start + each.start, end=start + each.end) for each in found]


def _without_headers(text: str, blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if lines := block.lines[count_headers([text[slice(*line)] for line in block.lines]) :]:
            yield block.part(lines)


def _split_own(
    text: str, blocks: Iterable[Block], references: EnvType, terms: Sequence[str]
) -> list[Segment]:
    stories = groupby((block for block in blocks if not block.reason), lambda block: block.story)
    return [each for _, story in stories for each in _split(text, list(story), references, terms)]


def _split(
    text: str, blocks: Sequence[Block], references: EnvType, terms: Sequence[str]
) -> list[Segment]:
    proses = [_prose(text, block, references) for block in blocks]
    lower_case: Counter[int | None] = Counter()
    for block, prose in zip(blocks, proses, strict=True):
        initial = _initial(prose)
        lower_case[block.list_id] += initial.islower() - initial.isupper()

    # Terms are hidden only afterwards, since a name tells a greeting or a signature from prose.
    passages = find_passages([(p, b.place) for p, b in zip(proses, blocks, strict=True)])
    if terms:
        _protect(Terms(terms), proses, passages)

    segments: list[Segment] = []
    for passage in passages:
        block, prose = blocks[passage.block], proses[passage.block]
        is_lower = passage.place is Place.ITEM and lower_case[block.list_id] > 0
        is_lower = is_lower and not _initial(prose).isupper()
        segments += _segments(prose, passage, block, is_lower)
    return segments


def _prose(text: str, block: Block, references: EnvType) -> Prose:
    offset = block.lines[0][0]
    lines = [(start - offset, end - offset) for start, end in block.lines]
    return Prose(text[offset : block.lines[-1][1]], lines, references, block.fixed, block.syntax)


def _protect(terms: Terms, proses: Sequence[Prose], passages: Iterable[Passage]) -> None:
    for block, its_passages in groupby(passages, key=lambda passage: passage.block):
        words = proses[block].without_markers()
        ranges = [
            (passage.start + found.start, passage.start + found.end)
            for passage in its_passages
            for found in terms.find(words[passage.start : passage.end])
        ]
        if ranges:
            proses[block].protect(ranges)


def _initial(prose: Prose) -> str:
    return prose.flat.lstrip("*_~")[:1]


def _segments(prose: Prose, passage: Passage, block: Block, is_lower: bool) -> Iterator[Segment]:
    offset = block.lines[0][0]
    pieces = list(find_pieces(prose, passage.start, passage.end))
    for index, piece in enumerate(pieces):
        start, end = prose.trim(piece.start, piece.end)
        masked = prose.mask(start, end)
        words = PLACEHOLDER.sub(" ", masked.text)
        if not _WORD.search(_NOT_WORD.sub("", words)):
            continue
        place = passage.place
        is_bold_line = prose.text[piece.start : start] in ("**", "__") and end < piece.end
        if place is Place.BODY and len(pieces) == 1 and is_bold_line:
            place = Place.HEADING
        continues = piece.continues or (block.continues and piece.start == 0)
        fit = Fit(
            place,
            is_first=index == 0,
            is_last=index == len(pieces) - 1,
            lower_case=(is_lower and index == 0) or (continues and words[:1].islower()),
            unfinished=piece.unfinished or (block.unfinished and piece.end == len(prose.text)),
            syntax=block.syntax,
            escapes=masked.escapes,
        )
        yield Segment(
            offset + start,
            offset + end,
            prose.text[start:end],
            is_english(words),
            masked.text,
            masked.originals,
            masked.gaps,
            fit,
        )
