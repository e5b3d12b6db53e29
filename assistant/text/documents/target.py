"""Decides what kind of file is written under a given name."""

from pathlib import Path

from assistant.errors import InputError
from assistant.text.documents.document import Document
from assistant.text.documents.formats import WORD_SUFFIXES
from assistant.text.documents.mail import MailDocument
from assistant.text.documents.plain import new_document

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_FOREIGN_SUFFIXES = (".doc", ".odt", ".pdf", ".rtf", ".pages", ".epub", ".xlsx", ".pptx")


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
