"""The file that the editor's text belongs to. Imports no Qt, so that launch can read it first."""

from dataclasses import dataclass, field, replace
from os.path import realpath
from pathlib import Path

from assistant.saving import digest_of, digest_on_disk
from assistant.text.documents.document import Document
from assistant.text.documents.opening import open_document
from assistant.text.documents.plain import new_document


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

    def as_now_on_disk(self) -> "OpenFile":
        """For when the user has agreed to overwrite what another program wrote."""
        return replace(self, digest=digest_on_disk(self.path)) if self.path else self
