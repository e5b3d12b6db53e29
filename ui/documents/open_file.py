"""The file that the editor's text belongs to. Imports no Qt, so that launch can read it first."""

import hashlib
import os
import stat
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import Path

from assistant.text.documents.document import Document
from assistant.text.documents.opening import open_document
from assistant.text.documents.plain import new_document

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@dataclass(frozen=True)
class OpenFile:
    document: Document = field(default_factory=new_document)
    path: Path | None = None
    digest: str = ""  # of what was last read from `path` or written to it

    @classmethod
    def read(cls, path: Path) -> "OpenFile":
        document = open_document(path)
        return cls(document, path.absolute(), digest_of(document.encode(document.text)))

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def is_same(self, other: "OpenFile") -> bool:
        return bool(self.path and other.path and realpath(self.path) == realpath(other.path))

    def is_read_only(self) -> bool:
        """An atomic save replaces the file, which its permissions do not prevent."""
        try:
            return self.path is not None and not (
                self.path.stat().st_mode & _WRITABLE and os.access(self.path, os.W_OK)
            )
        except OSError:
            return False

    def has_changed_on_disk(self) -> bool:
        """By content, since a time stamp can be kept or touched. One that is gone has not."""
        if self.path is None:
            return False
        try:
            if not self.path.is_file():
                return False
            with self.path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() != self.digest
        except OSError:
            return True


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
