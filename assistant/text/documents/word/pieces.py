"""A paragraph as a flat list, in which it can be edited and from which it can be built again."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from assistant.text.documents.word.names import Element, P
from assistant.text.outline import Role


class State(Enum):
    KEPT = auto()
    DELETED = auto()
    INSERTED = auto()


class Kind(Enum):
    """In the order of what it costs to move one."""

    REVISION = auto()
    STRUCK = auto()
    QUOTE = auto()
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
    (a picture, a footnote reference, either end of a bookmark).

    The element of a paragraph's mark is the paragraph. Its text is `MARK`, or none if the mark is
    hidden or deleted, so that Word shows two paragraphs as one.
    """

    text: str
    element: Element | None = None
    run: Element | None = None  # which gives the formatting; None outside any run
    wrappers: tuple[Element, ...] = ()  # outermost first
    unit: Unit | None = None
    state: State = State.KEPT
    is_hidden: bool = False

    @property
    def tag(self) -> object:
        return None if self.element is None else self.element.tag

    @property
    def shown(self) -> str:
        return "" if self.state is State.DELETED else self.text


@dataclass
class Paragraph:
    element: Element  # whose mark ends it
    role: Role
    pieces: list[Piece]
    is_quotation: bool = False
    drop_cap: "Paragraph | None" = None  # Word keeps it in a paragraph of its own.

    @cached_property
    def text(self) -> str:
        """Without its drop cap."""
        return "".join(piece.shown for piece in self.pieces)

    @property
    def whole_text(self) -> str:
        return self.drop_cap.text + self.text if self.drop_cap else self.text

    @property
    def elements(self) -> list[Element]:
        """The paragraphs of the file that Word shows as this one."""
        inner = (p.element for p in self.pieces if p.element is not None and p.tag == P)
        return [*(self.drop_cap.elements if self.drop_cap else ()), *inner, self.element]
