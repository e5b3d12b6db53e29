"""A stretch of a text that is not the writer's prose, and the reason."""

from dataclasses import dataclass
from enum import Enum


class Reason(Enum):
    """Each value is what the user is shown."""

    QUOTED = "Quoted from someone else"
    SIGNATURE = "A signature"
    MATHS = "Maths"
    STRUCK = "Struck out"
    COMMENT = "A comment"
    MARKUP = "Code or markup"


@dataclass(frozen=True)
class LeftAlone:
    start: int  # in code points
    end: int
    reason: Reason
