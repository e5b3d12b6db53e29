"""Splits a document into the segments that are rewritten. All else is layout, and is kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markdown_it.utils import EnvType

from assistant.text.outline import Outline
from assistant.text.segments.blocks import Block, find_blocks
from assistant.text.segments.fitting import Fit, Place
from assistant.text.segments.language import is_english
from assistant.text.segments.passages import Passage, find_passages
from assistant.text.segments.prose import PLACEHOLDER, Prose
from assistant.text.segments.segment import Segment
from assistant.text.segments.sentences import find_pieces
from assistant.text.segments.terms import Terms

# Emoticons, list letters and figures with a unit ("5pm", "3x") hold letters but are not words.
_NOT_WORD = re.compile(
    r"(?<!\S)(?:[:;=xX]-?[DPp]|[:;=]-?[Oo]|[vV]?[$€£]?\d[\d.,:]*[A-Za-z]{0,2})\b"
)
_WORD = re.compile(r"[^\W\d_]{2}|(?<!\S)[^\W\d_] [^\W\d_]|^[ku]\b|[\u0900-\u0dff\u3040-\ud7a3]")


def split(
    text: str, terms: Sequence[str] = (), outline: Outline | None = None, *, is_whole: bool = True
) -> list[Segment]:
    """Segments in order and not overlapping. `terms` are protected as code and links are.

    A text that `is_whole`, and not part of a longer one, is read inside any quotation marks
    around it.
    """
    references: EnvType = {}
    blocks = list(find_blocks(text, references, outline, is_whole=is_whole))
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
        segments += _segments(prose, passage, block.lines[0][0], is_lower)
    return segments


def _prose(text: str, block: Block, references: EnvType) -> Prose:
    offset = block.lines[0][0]
    lines = [(start - offset, end - offset) for start, end in block.lines]
    return Prose(text[offset : block.lines[-1][1]], lines, references, block.fixed)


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


def _segments(prose: Prose, passage: Passage, offset: int, is_lower: bool) -> Iterator[Segment]:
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
        fit = Fit(
            place,
            is_first=index == 0,
            is_last=index == len(pieces) - 1,
            lower_case=(is_lower and index == 0) or (piece.continues and words[:1].islower()),
            unfinished=piece.unfinished,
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
