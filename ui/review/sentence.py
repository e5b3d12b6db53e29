"""One sentence of the result: its rewrites, and what the user has made of them."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from assistant.results import Candidate, Notice, SegmentResult
from assistant.text.edits.diff import Change, word_diff

_LONGEST_COMPARED = 4000  # characters; pasting over a whole document must not stall the window


class Decision(Enum):
    NONE = auto()
    PICKED = auto()
    KEPT = auto()
    EDITED = auto()


class Status(Enum):
    UNCHANGED = auto()
    CHANGED = auto()
    DOUBTFUL = auto()
    LEFT_ALONE = auto()


@dataclass(frozen=True)
class Sentence:
    """`text` stands in the result where `source` stands in the original.

    Words that the user types between two sentences are one too, without candidates.
    """

    source: str
    text: str
    candidates: tuple[Candidate, ...] = ()
    warnings: tuple[Notice, ...] = ()  # of `text`
    scores: Candidate | None = None  # of `text`, once it has been checked
    decision: Decision = Decision.NONE
    pick: int | None = None  # the candidate that `text` is, or began as
    proposal: str | None = None  # `text` with the skipped changes made
    skipped: frozenset[int] = frozenset()  # indices into `changes`
    asked: int = 1  # how many candidates were asked for
    joins: tuple[bool, bool] = (True, True)  # whether other words ran into its start and its end
    is_remembered: bool = False  # the first candidate is what the user chose for it before
    is_seen: bool = False  # its candidates have been shown
    is_approved: bool = False  # in spite of its warnings
    is_from_other_style: bool = False  # the user decided on it before they changed the style

    @classmethod
    def of(cls, result: SegmentResult) -> "Sentence":
        texts = [candidate.text for candidate in result.candidates]
        pick = texts.index(result.output) if result.output in texts else None
        scores = None if pick is None else result.candidates[pick]
        return cls(
            result.source,
            result.output,
            result.candidates,
            result.warnings,
            scores,
            pick=pick,
            is_remembered=result.remembered,
        )

    @property
    def status(self) -> Status:
        if self.warnings and not self.is_approved:
            # "kept" means that a rewrite was tried, so the sentence is still out of style.
            is_kept = any(each.kind == "kept" for each in self.warnings)
            was_tried = is_kept or self.candidates or self.text != self.source
            return Status.DOUBTFUL if was_tried else Status.LEFT_ALONE
        return Status.UNCHANGED if self.text == self.source else Status.CHANGED

    @property
    def is_own(self) -> bool:
        """Whether the words are the user's, which no rewrite may replace."""
        return self.decision in (Decision.KEPT, Decision.EDITED)

    @property
    def is_decided(self) -> bool:
        return self.is_own or self.decision is Decision.PICKED

    @property
    def needs_check(self) -> bool:
        is_edited = self.decision is Decision.EDITED and bool(self.text.strip())
        return is_edited and bool(self.candidates) and not self.scores

    @cached_property
    def changes(self) -> list[Change]:
        """From the source to the proposal, with the unchanged stretches between them."""
        return compare(self.source, self.text if self.proposal is None else self.proposal)

    def picked(self, index: int) -> "Sentence":
        return replace(self, pick=index).worded(self.candidates[index].text)

    def toggled(self, change: int) -> "Sentence":
        """With one of `changes` left out, or made again."""
        skipped = self.skipped ^ {change}
        parts = (c.before if i in skipped else c.after for i, c in enumerate(self.changes))
        proposal = "".join(change.after for change in self.changes)
        return replace(self.worded("".join(parts)), proposal=proposal, skipped=skipped)

    def worded(self, text: str) -> "Sentence":
        """With the user's choice of words, which may be a candidate's or their original ones."""
        texts = [candidate.text for candidate in self.candidates]
        decision, pick, scores = Decision.EDITED, self.pick, None
        if text == self.source:
            is_refusal = self.candidates or self.decision is Decision.KEPT
            decision = Decision.KEPT if is_refusal else Decision.NONE
        elif text in texts:
            decision, pick = Decision.PICKED, texts.index(text)
            scores = self.candidates[pick]
        return replace(
            self,
            text=text,
            warnings=scores.warnings if scores else (),
            scores=scores,
            decision=decision,
            pick=pick,
            proposal=None,
            skipped=frozenset(),
            is_seen=True,
            is_approved=False,
            is_from_other_style=False,
        )

    def approved(self) -> "Sentence":
        """Its warnings have been read."""
        return replace(self if self.is_decided else self.worded(self.text), is_approved=True)

    def checked(self, scores: Candidate) -> "Sentence":
        return replace(self, scores=scores, warnings=scores.warnings)

    def in_other_style(self) -> "Sentence":
        """The user's words, without the old style's candidates and scores."""
        return Sentence(
            self.source,
            self.text,
            warnings=self.warnings,
            decision=self.decision,
            joins=self.joins,
            is_from_other_style=True,
        )


def compare(source: str, text: str) -> list[Change]:
    is_long = len(source) + len(text) > _LONGEST_COMPARED
    return [Change(source, text)] if is_long or source == text else word_diff(source, text)
