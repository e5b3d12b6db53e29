"""Adjoining paragraphs as one text, with what lies at each position."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from assistant.text.alignment import MARK
from assistant.text.documents.word.names import (
    NOTE_REFERENCES,
    PICTURES,
    RANGE_ENDS,
    RANGE_STARTS,
    W,
)
from assistant.text.documents.word.pieces import Paragraph, Piece, Unit

_REFERENCES = NOTE_REFERENCES | {W + "commentReference"}
_CONTENT = NOTE_REFERENCES | PICTURES | {W + "softHyphen", W + "ruby"}


class Stretch:
    """`text` has a `MARK` between paragraphs. `anchors[at]` come before the character at `at`.

    Pieces that are already deleted count as anchors.
    """

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self.text = MARK.join(paragraph.text for paragraph in paragraphs)
        self.owners: list[Piece] = []  # for each character, and for the final mark
        self.ends: list[int] = []  # where each character's owner ends
        self.anchors: dict[int, list[Piece]] = defaultdict(list)
        for paragraph in paragraphs:
            for piece in (*paragraph.pieces, Piece(MARK, paragraph.element)):
                size = len(piece.shown)
                if not size:
                    self.anchors[len(self.owners)].append(piece)
                self.owners += [piece] * size
                self.ends += [len(self.owners)] * size
        self.units: dict[Unit, range] = {}
        end = 0
        for unit, members in groupby(owner.unit for owner in self.owners):
            start, end = end, end + len(list(members))
            if unit:
                self.units[unit] = range(self.units.get(unit, range(start, end)).start, end)

    def phrases(self) -> list[range]:
        """The units without the spaces around them, with those that are best not moved first."""
        phrases = []
        for unit in sorted(self.units, key=lambda unit: unit.kind.value):
            start, end = self.units[unit].start, self.units[unit].stop
            words = self.text[start:end]
            if words.strip() and MARK not in words:
                start += len(words) - len(words.lstrip())
                phrases.append(range(start, start + len(words.strip())))
        return phrases


def is_content(anchor: Piece) -> bool:
    """Whether the anchor is part of the text around it, and goes wherever that text goes."""
    return anchor.is_hidden or anchor.tag in _CONTENT


def opens(anchor: Piece) -> bool:
    """Whether the anchor belongs to the text after it."""
    return _is(anchor, RANGE_STARTS, "begin")


def closes(anchor: Piece) -> bool:
    """Whether the anchor belongs to the text before it."""
    return _is(anchor, RANGE_ENDS | _REFERENCES, "end")


def _is(anchor: Piece, among: frozenset[str], field_step: str) -> bool:
    element = anchor.element
    if element is None or not isinstance(element.tag, str):  # An XML comment has no name.
        return False
    return element.tag in among or element.get(W + "fldCharType") == field_step
