"""Decides what kind of file a document is saved as, and guards the save."""

from dataclasses import replace
from os.path import realpath
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import PLAIN_TEXT, Destination, FileKind
from assistant.text.documents.document import Document
from assistant.text.documents.formats import WORD_SUFFIXES
from assistant.text.documents.mail import MailDocument
from assistant.text.documents.opening import parse_document
from assistant.text.documents.plain import PlainDocument, new_document
from assistant.text.segments.decoding import AmbiguousEncoding

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_FOREIGN_SUFFIXES = (".doc", ".odt", ".pdf", ".rtf", ".pages", ".epub", ".xlsx", ".pptx")


class WouldBeMisread(InputError):
    """A file in an old encoding does not state it, and this text would be taken for another."""

    def __init__(self) -> None:
        super().__init__("in its present encoding, this text would be misread when it is opened")


def as_saved(document: Document, path: Path) -> Document:
    """The document whose `encode` gives a file that fits the extension of `path`."""
    suffix = path.suffix.lower()
    own = document.word_suffix
    if suffix in _FOREIGN_SUFFIXES or (suffix in WORD_SUFFIXES and suffix != own):
        kind, names = ("a Word file", f"{own} or .txt") if own else ("plain text", ".txt or .md")
        raise InputError(f"cannot save {kind} as {suffix}; give {path.name} the extension {names}")
    is_mail = isinstance(document, MailDocument)
    if suffix == ".eml" and own:
        raise InputError(f"cannot save a Word file as .eml; give {path.name} the extension {own}")
    return new_document() if (own or is_mail) and suffix in _TEXT_SUFFIXES else document


def destination_for(
    document: Document, path: Path, source: Path | None, digest: str | None
) -> Destination:
    """`digest` is that of `source` when it was read, or None if `document` is of another kind."""
    if document.word_suffix:
        start = rb"PK\x03\x04.*word/"
        kind = FileKind("a Word file", (document.word_suffix,), start, is_zip=True, private=False)
    elif source and digest is not None:
        kind = replace(PLAIN_TEXT, suffixes=(*PLAIN_TEXT.suffixes, source.suffix.lower()))
    else:
        kind = PLAIN_TEXT
    is_in_place = source is not None and realpath(source) == realpath(path)
    return Destination(path, kind, source, digest if is_in_place else None)


def require_openable(document: Document, content: bytes, path: Path) -> None:
    """Raise `InputError` unless `content`, which `document` encoded, would open as it is meant."""
    try:
        opened = parse_document(content, path.name)
    except AmbiguousEncoding:
        raise WouldBeMisread from None
    except InputError as error:
        raise InputError(
            f"nothing was saved, since it could not be opened again: {error}"
        ) from None
    if (
        isinstance(document, PlainDocument)
        and isinstance(opened, PlainDocument)
        and not document.codec.startswith("utf")
        and opened.stored != content.decode(document.codec)
    ):
        raise WouldBeMisread
