"""What proofreading has to say about some words. The window imports this, so it stays light."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

MOST_FIXES = 3
MISSPELT = "This word may be misspelt."


class Kind(Enum):
    SPELLING = "Spelling"
    GRAMMAR = "Grammar"
    INFORMAL = "Informal"


@dataclass(frozen=True)
class Advice:
    kind: Kind
    words: str = field(repr=False)  # as typed
    reason: str = field(repr=False)
    fixes: tuple[str, ...] = field(repr=False)  # the likeliest first; an empty one deletes


class Finding(NamedTuple):
    start: int  # in code points
    end: int
    advice: Advice


@dataclass(frozen=True)
class Findings:
    """Those of a whole text, in order. As columns, a long text's reach the window quickly."""

    starts: Sequence[int] = ()
    ends: Sequence[int] = ()
    advice: Sequence[Advice] = ()
