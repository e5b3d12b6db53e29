"""A Word file as text, and the way back."""

import re
from collections.abc import Collection
from typing import BinaryIO

from assistant.text.documents.formats import too_long
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pieces import Kind
from assistant.text.documents.word.saving import NewText, saved
from assistant.text.documents.word.stories import outline_of, read_stories
from assistant.text.outline import Outline, find_paragraphs
from assistant.text.segments.decoding import MOST_BYTES

_LINE_END = re.compile("\r\n?|[\v\f]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class WordDocument:
    """Its text is that of the body, followed by its text boxes, footnotes and endnotes."""

    is_word = True

    def __init__(self, head: bytes, file: BinaryIO, name: str) -> None:
        self._package = Package(head, file, name)
        _, stories = read_stories(Parts(self._package))
        self.outline: Outline = outline_of(stories)
        self.text = "\n\n".join(entry.text for entry in self.outline)
        if len(self.text.encode()) > MOST_BYTES:
            raise too_long(name)
        self._package.verify()
        self.word_suffix = self._package.suffix
        units = (p.unit for story in stories for each in story.paragraphs for p in each.pieces)
        self.has_tracked_insertions = any(unit and unit.kind is Kind.REVISION for unit in units)

    def encode(
        self, text: str, *, track_changes: bool = False, reworded: Collection[str] | None = None
    ) -> bytes:
        new = new_text(text, reworded)
        is_same = new.paragraphs == [entry.text for entry in self.outline] and not new.empty_before
        if is_same or text == self.text:
            return self._package.content
        return saved(self._package, new, track_changes)


def new_text(text: str, reworded: Collection[str] | None = None) -> NewText:
    """Without the characters that a Word file cannot hold.

    One blank line parts two paragraphs, and each further one or two are an empty paragraph.
    """
    text = _NOT_IN_XML.sub("", _LINE_END.sub("\n", text)).replace("\u2029", "\n\n")
    new, end = NewText(reworded=reworded), 0
    for index, match in enumerate(find_paragraphs(text)):
        further = text.count("\n", end, match.start()) - (2 if index else 0)
        if further:
            new.empty_before[index] = (further + 1) // 2
        new.paragraphs.append(match[0])
        end = match.end()
    return new
