"""What the window and the command line know of an open file."""

from collections.abc import Collection
from typing import Protocol

from assistant.text.outline import Outline
from assistant.text.segments.syntax import Syntax


class Document(Protocol):
    @property
    def text(self) -> str:
        """With a line feed for every line end. Word's paragraphs are apart by a blank line."""

    @property
    def is_word(self) -> bool: ...

    @property
    def word_suffix(self) -> str | None:
        """The extension that a Word file's content calls for, such as ".docx"."""

    @property
    def has_tracked_insertions(self) -> bool:
        """Those of a Word file are not rewritten until someone accepts them."""

    @property
    def outline(self) -> Outline | Syntax | None:
        """A Word file's paragraphs, or the syntax of `text`, or None if only `text` can tell."""

    def encode(
        self, text: str, *, track_changes: bool = False, reworded: Collection[str] | None = None
    ) -> bytes:
        """The file with `text` in place of its own, which gives back the bytes that were read.

        `reworded` holds the words that rewrites have taken out of the text, if that is known.
        Any other was removed by the user, and takes a Word file's footnotes and pictures along.
        """
