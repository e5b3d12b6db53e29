"""A paragraph as a flat list, in which it can be edited and from which it can be built again."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from assistant.text.documents.word.names import Element
from assistant.text.outline import Role

# The text of a paragraph's own mark, whose element is the paragraph.
MARK = "\u2029"


class State(Enum):
    KEPT = auto()
    DELETED = auto()
    INSERTED = auto()


class Kind(Enum):
    """In the order of what it costs to move one."""

    REVISION = auto()
    OBJECT = auto()
    FIELD = auto()
    LINK = auto()
    CODE = auto()


@dataclass(eq=False)
class Unit:
    """Pieces that a rewrite keeps together and does not reword."""

    kind: Kind
    is_whole: bool = True  # and not a field that runs over several paragraphs


class Piece(NamedTuple):
    """Text, a character that is an element (a tab, an equation), or an anchor, which has no text
    (a picture, a footnote reference, either end of a bookmark)."""

    text: str
    element: Element | None = None
    run: Element | None = None  # which gives the formatting; None outside any run
    wrappers: tuple[Element, ...] = ()  # outermost first
    unit: Unit | None = None
    state: State = State.KEPT


@dataclass
class Paragraph:
    element: Element
    role: Role
    pieces: list[Piece]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)
