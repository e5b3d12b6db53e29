"""A text, Markdown, LaTeX or HTML file, and what it takes to save it the way it came."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from assistant.errors import InputError
from assistant.text.segments.syntax import Syntax

_MARK = "\ufeff"
# Everything that Qt's editor turns into a break between blocks.
_LINE_END = re.compile("(\r\n|[\r\n\u2029\ufdd0\ufdd1])")


class CannotEncode(InputError):
    """The text holds a character that the file's encoding lacks."""

    def __init__(self, character: str, codec: str) -> None:
        encoding = codec.removesuffix("-sig").upper().replace("CP", "Windows-")
        super().__init__(f"{encoding} cannot hold the character {character!r}")


@dataclass(frozen=True)
class PlainDocument:
    stored: str = field(default="", repr=False)  # as on disk, with its own line ends
    codec: str = "utf-8"
    outline: Syntax | None = None  # by the file's extension

    is_word = False
    word_suffix = None
    has_tracked_insertions = False

    @cached_property
    def text(self) -> str:
        return _LINE_END.sub("\n", self.stored.removeprefix(_MARK))

    def encode(
        self, text: str, *, track_changes: bool = False, reworded: Collection[str] | None = None
    ) -> bytes:
        if track_changes:
            raise InputError("only a Word file can hold tracked changes")
        if text == self.text:
            return self.encode_stored(self.stored)
        mark = _MARK if self.stored.startswith(_MARK) else ""
        return self.encode_stored(mark + _with_line_ends(text, self.stored.removeprefix(_MARK)))

    def encode_stored(self, stored: str) -> bytes:
        """For a text that has the file's own line ends already."""
        try:
            return stored.encode(self.codec)
        except UnicodeEncodeError as error:
            raise CannotEncode(error.object[error.start], self.codec) from None

    def in_utf8(self) -> "PlainDocument":
        """The same text and line ends, in an encoding that holds every character."""
        return replace(self, codec="utf-8")


def new_document() -> PlainDocument:
    return PlainDocument()


def _with_line_ends(text: str, stored: str) -> str:
    """A line keeps its end, reworded or not, and a new line gets the file's commonest."""
    parts = _LINE_END.split(stored)
    old_lines, old_ends = parts[:-1:2], parts[1::2]
    counts = Counter(old_ends)
    usual = max(("\n", "\r\n", "\r"), key=counts.__getitem__)
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    if counts.keys() - {usual}:
        for old, new in _paired(old_lines, lines):
            ends[new] = old_ends[old]
    for index in range(1, len(lines)):
        # Side by side, these two ends would be read as one.
        if ends[index - 1] == "\r" and not lines[index] and ends[index] == "\n":
            ends[index] = "\r"
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Which old line each new one stands for, in one pass. Lines that occur once show the way."""
    counts = Counter(old)
    places = {line: index for index, line in enumerate(old) if counts[line] == 1}
    at = 0
    for index, line in enumerate(new):
        at = places.get(line, at)
        if at < len(old) and line != old[at]:
            if new[index + 1 : index + 2] == [old[at]]:
                continue  # It was added.
            at += old[at + 1 : at + 2] == [line]  # The line above it was deleted.
        if at < len(old):
            yield at, index
            at += 1
