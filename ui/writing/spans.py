"""Follows a stretch of text through edits. Everything here is in the editor's positions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_CLOSING = tuple(".?!…:\"”’')")
_LEADS_IN = re.compile(r"(?:[^\W_]|,)[^\S\n]*\Z")
_GOES_ON = re.compile(r"[^\S\n]*[^\W_]")


class Edit(NamedTuple):
    """`start` to `end` of the old text was replaced by `added` units."""

    start: int
    end: int
    added: int
    opens_line: bool = False  # what was added begins with a line break

    @property
    def shift(self) -> int:
        """How far the text after it moves."""
        return self.added - (self.end - self.start)


class Span(NamedTuple):
    start: int
    end: int
    unfinished: bool = False  # it has no closing punctuation, so typing at its end continues it

    def after(self, edit: Edit) -> "Span | None":
        """Where this text is after `edit`, or None if the edit changed it."""
        if edit.end <= self.start:
            return Span(self.start + edit.shift, self.end + edit.shift, self.unfinished)
        continued = self.unfinished and edit.added > 0 and not edit.opens_line
        if edit.start > self.end or (edit.start == self.end and not continued):
            return self
        return None


def is_unfinished(sentence: str) -> bool:
    return not sentence.endswith(_CLOSING)


def joins(before: str, sentence: str, after: str) -> tuple[bool, bool]:
    """Whether words on its line run into the start of `sentence`, and on from its end."""
    return bool(_LEADS_IN.search(before)), is_unfinished(sentence) and bool(_GOES_ON.match(after))


def covering(edits: Sequence[Edit]) -> Edit:
    """One edit for several that were made one after another, from the top down."""
    start, new_end = edits[0].start, edits[-1].start + edits[-1].added
    old_end = new_end - sum(edit.shift for edit in edits)
    return Edit(start, old_end, new_end - start, edits[0].opens_line)
