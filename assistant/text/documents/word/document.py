"""A Word file as text, and the way back."""

import re
from typing import BinaryIO

from assistant.text.documents.formats import too_long
from assistant.text.documents.word.editing import apply_text
from assistant.text.documents.word.moving import move_paragraphs
from assistant.text.documents.word.names import W
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.pieces import Kind
from assistant.text.documents.word.reading import outline_entry, read_paragraphs
from assistant.text.documents.word.revisions import Revisions
from assistant.text.outline import Outline, find_paragraphs
from assistant.text.segments.decoding import MOST_BYTES

_LINE_END = re.compile("\r\n?|[\v\f]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class WordDocument:
    is_word = True

    def __init__(self, head: bytes, file: BinaryIO, name: str) -> None:
        self._package = Package(head, file, name)
        paragraphs = read_paragraphs(self._package.document(), self._package.styles())
        self.text = "\n\n".join(paragraph.text for paragraph in paragraphs)
        if len(self.text.encode()) > MOST_BYTES:
            raise too_long(name)
        self._package.verify()
        self.word_suffix = self._package.suffix
        self.outline: Outline = tuple(map(outline_entry, paragraphs))
        units = (piece.unit for paragraph in paragraphs for piece in paragraph.pieces)
        self.has_tracked_insertions = any(unit and unit.kind is Kind.REVISION for unit in units)

    def encode(self, text: str, *, track_changes: bool = False) -> bytes:
        text = _NOT_IN_XML.sub("", _LINE_END.sub("\n", text)).replace("\u2029", "\n\n")
        new = [match[0] for match in find_paragraphs(text)]
        if new == [entry.text for entry in self.outline]:
            return self._package.content
        root, styles = self._package.document(), self._package.styles()
        body = root.find(W + "body")
        paragraphs = read_paragraphs(root, styles)
        if not track_changes and move_paragraphs(body, paragraphs, new):
            paragraphs = read_paragraphs(root, styles)
        revisions = Revisions(root)
        apply_text(body, paragraphs, new, revisions)
        if not track_changes:
            revisions.accept()
        revisions.number()
        return self._package.with_document(root)
