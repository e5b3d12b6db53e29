"""Follows a stretch of text through edits. Everything here is in the editor's positions."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """`start` to `end` of the old text was replaced by `added` units."""

    start: int
    end: int
    added: int
    opens_line: bool = False  # what was added begins with a line break


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    unfinished: bool = False  # it has no closing punctuation, so typing at its end continues it

    def after(self, edit: Edit) -> "Span | None":
        """Where this text is after `edit`, or None if the edit changed it."""
        if edit.end <= self.start:
            shift = edit.added - (edit.end - edit.start)
            return Span(self.start + shift, self.end + shift, self.unfinished)
        continued = self.unfinished and edit.added > 0 and not edit.opens_line
        if edit.start > self.end or (edit.start == self.end and not continued):
            return self
        return None


def shared_ends(old: Sequence[int], new: Sequence[int]) -> tuple[int, int]:
    """How many items are the same at the start, and how many of the rest at the end."""
    most = min(len(old), len(new))
    lead = next((i for i in range(most) if old[i] != new[i]), most)
    trail = next((i for i in range(most - lead) if old[-1 - i] != new[-1 - i]), most - lead)
    return lead, trail
