"""Opens a file by its content, and reads no more of it than its kind is allowed."""

from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from assistant.saving import reading
from assistant.text.documents.document import Document
from assistant.text.documents.formats import ZIP, refuse_foreign, too_long
from assistant.text.documents.plain import PlainDocument
from assistant.text.segments.decoding import MOST_BYTES, decode

_SAMPLE_BYTES = 4096


def open_document(path: Path) -> Document:
    """Raises `InputError`, which says what the file is and what to do."""
    with reading(path) as file:
        return read_document(file, str(path))


def parse_document(content: bytes, name: str) -> Document:
    return read_document(BytesIO(content), name)


def read_document(file: BinaryIO, name: str) -> Document:
    head = file.read(MOST_BYTES + 1)
    if head.startswith(ZIP):
        from assistant.text.documents.word.document import WordDocument  # lxml is slow to import.

        return WordDocument(head, file, name)
    refuse_foreign(head, name)
    if len(head) > MOST_BYTES:
        # A film is better told that it is binary than that it is long. UTF-16 has NULs too.
        sample = head[:_SAMPLE_BYTES]
        if b"\0\0\0" in sample:
            decode(sample, name)
        raise too_long(name)
    return PlainDocument(*decode(head, name))
