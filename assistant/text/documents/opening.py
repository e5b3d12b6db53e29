"""Opens a file by its content, and reads no more of it than its kind is allowed."""

import codecs
import re
from io import BytesIO
from pathlib import Path, PurePath
from typing import BinaryIO

from assistant.saving import reading
from assistant.text.documents.document import Document
from assistant.text.documents.formats import ZIP, refuse_foreign, too_long
from assistant.text.documents.mail import MOST_MAIL_BYTES, MailDocument
from assistant.text.documents.plain import PlainDocument
from assistant.text.segments.decoding import MOST_BYTES, decode
from assistant.text.segments.structured import is_mail_source, refuse_by_name
from assistant.text.segments.syntax import named_syntax

_SAMPLE_BYTES = 4096
_HEADER_BYTES = 100_000
_HEADER = re.compile(r"[!-9;-~]+:|From \S+ ")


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
    refuse_by_name(name)
    if _is_mail(head, name):
        return MailDocument(head + file.read(MOST_MAIL_BYTES + 1 - len(head)), name)
    if len(head) > MOST_BYTES:
        # A film is better told that it is binary than that it is long. UTF-16 has NULs too.
        sample = head[:_SAMPLE_BYTES]
        if b"\0\0\0" in sample:
            decode(sample, name)
        raise too_long(name)
    return PlainDocument(*decode(head, name), named_syntax(name))


def _is_mail(head: bytes, name: str) -> bool:
    start = head[:_HEADER_BYTES].removeprefix(codecs.BOM_UTF8).decode("latin-1")
    if PurePath(name).suffix.lower() == ".eml":
        return bool(_HEADER.match(start))
    return is_mail_source(start)
