"""A Word file as text, and the way back."""

import re
from typing import BinaryIO

from assistant.text.documents.formats import too_long
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pieces import Kind
from assistant.text.documents.word.saving import saved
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

    def encode(self, text: str, *, track_changes: bool = False) -> bytes:
        new = paragraphs_of(text)
        if text == self.text or new == [entry.text for entry in self.outline]:
            return self._package.content
        return saved(self._package, new, track_changes)


def paragraphs_of(text: str) -> list[str]:
    """Without the characters that a Word file cannot hold."""
    text = _NOT_IN_XML.sub("", _LINE_END.sub("\n", text)).replace("\u2029", "\n\n")
    return [match[0] for match in find_paragraphs(text)]
