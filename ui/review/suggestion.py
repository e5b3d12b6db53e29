"""One sentence's candidates, and how far the user has come with them."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from assistant.results import Candidate, SegmentResult
from assistant.text.edits.revision import Revision


class Fate(IntEnum):
    PENDING = auto()
    ACCEPTED = auto()
    REJECTED = auto()
    DROPPED = auto()


class Stage(NamedTuple):
    text: str  # the sentence as it stands in the editor
    fate: Fate = Fate.PENDING
    pick: int = 0
    revision: Revision | None = None  # of the pick, once its changes are being taken one by one


@dataclass(eq=False)
class Suggestion:
    number: int  # from 1, in the order of the text
    result: SegmentResult
    asked: int  # how many candidates were asked for
    stage: Stage
    wording: str | None = None  # what is in the box, while the user edits the pick
    # By the sentence's text, so that undo and redo can find their way back.
    stages: dict[str, Stage] = field(default_factory=dict)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.result.candidates

    @property
    def is_safe(self) -> bool:
        """Whether it may be accepted unread."""
        if self.result.warnings or not self.candidates or self.wording is not None:
            return False
        return not self.candidates[self.stage.pick].warnings

    def proposal(self, pick: int) -> str:
        """The candidate, less any of its changes that the user has rejected."""
        if self.stage.revision and pick == self.stage.pick:
            return self.stage.revision.proposal
        return self.candidates[pick].text
