"""The structure of a Word file that its plain text does not show."""

from dataclasses import dataclass, field
from enum import Enum, auto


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
    """A paragraph as it was read."""

    text: str = field(repr=False)
    role: Role = Role.BODY
    fixed: tuple[Fixed, ...] = ()


Outline = tuple[Entry, ...]
