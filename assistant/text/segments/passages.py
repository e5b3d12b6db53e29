"""Divides blocks into passages: runs of lines that are read as one, such as a wrapped paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.text.segments import lines
from assistant.text.segments.fitting import Place
from assistant.text.segments.prose import MARKER, Prose, Range
from assistant.text.segments.protected import HIDDEN
from assistant.text.segments.sentences import CORRECTION

_SUBJECT = re.compile(r"(?:(?:subject|subj|re|fwd?):\s*)+", re.IGNORECASE)
_POSTSCRIPT = re.compile(r"(?:p\.? ?){1,2}s\b[.:,]*\s+(?:[-–]\s+)?", re.IGNORECASE)
_TIMESTAMP = re.compile(r"\[[\d:/., -]{4,24}(?:[AaPp][Mm])?\]\s+(?:[\w .-]{1,24}:\s+)?")
_SPEAKER = re.compile(r"[^\W\d][\w.-]{0,20}(?: [A-Z][\w.-]{0,20})?:\s+")
_NEW_THOUGHT = re.compile(
    r"(?:also|btw|oh|ok|okay|anyways?|lol|haha|omg|ugh|yeah|nah|hey|lmk|fyi|thx|thanks|sorry)\b"
    r"|(?:can|could|did|do|are|r) (?:u|you)\b",
    re.IGNORECASE,
)
_STOP = re.compile(r"\w[.!?]+(?:\s|$)")
_USUAL = 60  # columns, from which lines of like length are seldom chance
_WIDEST = 132  # columns; nobody wraps text wider


@dataclass(frozen=True)
class Passage:
    block: int  # index among the blocks given
    start: int
    end: int
    place: Place


@dataclass(frozen=True)
class _Row:
    """A line, or several where a protected span runs across them."""

    block: int
    start: int
    end: int
    words: str
    place: Place
    runs_on: bool  # from the row above
    is_labelled: bool  # follows "P.S.", a time or a speaker's name


def find_passages(blocks: Sequence[tuple[Prose, Place]]) -> list[Passage]:
    rows = [row for index, block in enumerate(blocks) for row in _rows(index, *block)]
    passages: list[Passage] = []
    signed_off = is_joinable = False
    for index, row in enumerate(rows):
        place: Place | None = row.place
        start = row.start
        if row.place in (Place.BODY, Place.ITEM):
            above = rows[index - 1] if index else None
            below = rows[index + 1] if index + 1 < len(rows) else None
            place = _role(row, above, below, signed_off)
            if place is Place.BODY and (label := _SUBJECT.match(blocks[row.block][0].view, start)):
                place, start = Place.HEADING, min(label.end(), row.end)
        signed_off = place in (Place.SIGN_OFF, Place.SURE_SIGN_OFF) or (
            signed_off and place is None
        )
        if place is row.place and row.runs_on and is_joinable:
            passages[-1] = Passage(row.block, passages[-1].start, row.end, passages[-1].place)
        elif place is not None:
            passages.append(Passage(row.block, start, row.end, place))
        is_joinable = place is row.place
    return passages


def _role(row: _Row, above: _Row | None, below: _Row | None, signed_off: bool) -> Place | None:
    """None for a line that is kept as it is."""
    words = row.words
    is_first = above is None or above.block != row.block
    if row.place is Place.ITEM and is_first:
        return None if _is_dashed_name(row, above, below, signed_off) else row.place
    if words == "--":
        return None
    if row.is_labelled and not lines.is_verbatim(words):
        return row.place
    if not words:
        return row.place if row.runs_on or (below and below.runs_on) else None
    if above and row.runs_on and lines.is_dangling(above.words.removesuffix(",")):
        return row.place
    if lines.is_sign_off(words):
        is_signed = below is not None and lines.is_signature(below.words)
        ends_sentence = row.runs_on and above and lines.is_open_ended(above.words)
        is_announced = is_signed or words.endswith(",")
        if above and _closes_letter(row, above, below):
            return Place.SURE_SIGN_OFF
        if is_announced or (above and not below and not ends_sentence):
            return Place.SIGN_OFF
    if above and below and not row.runs_on and lines.is_farewell(words, below.words):
        return Place.SIGN_OFF
    is_afterthought = is_first and words[0].islower() and len(words.split()) > 2
    if lines.is_verbatim(words) or (
        signed_off and lines.is_signature(words) and not is_afterthought
    ):
        return None
    if above and below and not row.runs_on and lines.is_name(words):
        return None if lines.is_verbatim(below.words) else _greeting(row, above, below)
    if above and not below and lines.is_name(words):
        return row.place if row.runs_on and len(above.words) >= _USUAL else None
    return _greeting(row, above, below)


def _closes_letter(row: _Row, above: _Row, below: _Row | None) -> bool:
    """Whether a sign-off can be nothing else, such as thanks or an entry in a list."""
    if above.place is Place.HEADING or above.words.endswith(":") or lines.is_greeting(above.words):
        return False
    if above.block == row.block and lines.is_open_ended(above.words) and row.words[-1] != ",":
        return False
    if not below:
        return lines.is_open_ended(row.words)
    return lines.is_name(below.words.partition(",")[0].title())


def _is_dashed_name(row: _Row, above: _Row | None, below: _Row | None, signed_off: bool) -> bool:
    """Whether a list's only item is a signature, as in "- Sam"."""
    if not above or above.place is Place.ITEM or (below and below.place is Place.ITEM):
        return False
    if signed_off:
        return lines.is_signature(row.words)
    return not below and not above.words.endswith(":") and lines.is_name(row.words)


def _greeting(row: _Row, above: _Row | None, below: _Row | None) -> Place | None:
    """A greeting that is only a name, as in "Sam,", is kept as it is."""
    opens = above is None or above.block != row.block or not row.runs_on
    opens = opens or bool(above and (_SUBJECT.match(above.words) or lines.is_verbatim(above.words)))
    is_letter = below is not None or row.words.endswith(",")
    if opens and is_letter and lines.is_greeting(row.words):
        return Place.GREETING
    is_name = row.words.endswith(",") and lines.is_name(row.words[:-1])
    return None if opens and below and is_name else row.place


def _rows(block: int, prose: Prose, place: Place) -> Iterator[_Row]:
    view = prose.view
    ranges: list[Range] = []
    for start, end in prose.lines:
        if ranges and not view[ranges[-1][1] : start].isspace():
            start = ranges.pop()[0]
        ranges.append((start, end))
    runs_on = [False, *_continuations(prose, ranges, place)]
    has_speakers = sum(bool(_SPEAKER.match(view, *row)) for row in ranges) > max(1, len(ranges) / 2)
    for (start, end), continues in zip(ranges, runs_on, strict=True):
        words = view[start:end].replace(MARKER, "").strip(HIDDEN + " ")
        label = _POSTSCRIPT.match(view, start, end) or _TIMESTAMP.match(view, start, end)
        if not label and has_speakers and not _SUBJECT.match(words):
            label = _SPEAKER.match(view, start, end)
        is_labelled = bool(_POSTSCRIPT.match(words) or _TIMESTAMP.match(words))
        if _SUBJECT.match(words) or label:
            continues = False
        if view[end - 1] == HIDDEN and words:
            words += " " + HIDDEN
        if not continues and place is Place.ITEM and start > 0:
            place = Place.BODY
        yield _Row(
            block, label.end() if label else start, end, words, place, continues, is_labelled
        )


def _continuations(prose: Prose, ranges: list[Range], place: Place) -> Iterator[bool]:
    """For each line but the first, whether it carries on the line above."""
    rows = [prose.flat[start:end] for start, end in ranges]
    width = max(min(end - start, _WIDEST) for start, end in prose.lines)
    # A wrapped line ends because the next word would not have fitted, give or take later edits.
    full = [
        len(above) + 1 + len(below.partition(" ")[0]) >= 0.8 * width
        for above, below in pairwise(rows)
    ]
    is_punctuated = bool(_STOP.search(prose.view.replace(MARKER, "").replace(HIDDEN, "x")))
    narrowest = 24 if is_punctuated else 36 if len(rows) > 2 else 48
    is_filled = sum(full) >= 0.75 * len(full) or (width >= _USUAL and sum(full) > 1)
    is_wrapped = narrowest <= width < _WIDEST and (is_punctuated or is_filled)
    is_edited = is_punctuated and not prose.flat[:1].islower()
    for index, (above, below) in enumerate(pairwise(rows)):
        gap = prose.text[ranges[index][1] : ranges[index + 1][0]]
        is_hanging = place is Place.ITEM and gap.endswith(("  ", "\t"))
        fits_wrap = full[index] and is_wrapped
        if CORRECTION.match(below):
            yield True
        elif not lines.is_open_ended(above):
            yield fits_wrap and (above[-1] != ":" or below[0].islower())
        elif is_hanging or (is_edited and below[0].islower()):
            yield True
        elif _NEW_THOUGHT.match(below) and not is_punctuated:
            yield lines.is_dangling(above) and above[-1].isalpha()
        elif lines.starts_sentence(below):
            yield False
        else:
            yield fits_wrap or lines.is_dangling(above)
