"""A sentence or short group, as the model reads it, and the way back into the document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.text.segments.fitting import COMMAND_END, Fit
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.syntax import Syntax
from assistant.text.segments.wrapping import is_aside, rewrap

# Markdown reads "* words *" as plain asterisks.
_SPACE_AFTER_OPENING = re.compile(r"((?:<\d+>)+) ")
_SPACE_BEFORE_CLOSING = re.compile(r" ((?:</\d+>)+)")
_PLACEHOLDER_APART = re.compile(f"({PLACEHOLDER.pattern})")


@dataclass(frozen=True)
class Segment:
    """`source` is `text[start:end]`, in code points.

    `masked` is `source` on one line, with `[kindN]` for each opaque span and `<N>words</N>` for
    emphasis. `originals` gives the text that each placeholder and marker stands for.
    """

    start: int
    end: int
    source: str
    english: bool
    masked: str
    originals: Mapping[str, str] = field(hash=False)
    gaps: tuple[str, ...] = field(repr=False)  # what each space of `masked` stands for
    fit: Fit = field(repr=False)

    def restore(self, rewrite: str) -> str:
        """A masked rewrite as document text. Unknown placeholders stay as they are."""
        rewrite = " ".join(rewrite.split())
        if rewrite != self.masked:
            rewrite = _SPACE_BEFORE_CLOSING.sub(r"\1 ", _SPACE_AFTER_OPENING.sub(r" \1", rewrite))
            rewrite = self.fit.apply(" ".join(rewrite.split()), self.masked, self.originals)
        if rewrite == self.masked:
            return self.source
        return rewrap(self._unmasked(rewrite), self._unmasked(self.masked), self.gaps)

    def retyped(self, masked: str, gaps: Sequence[str]) -> "Segment":
        """As if the writer had typed `masked`, with `gaps` for its spaces."""
        if any(is_aside(gap) and gap not in gaps for gap in self.gaps):
            return self  # The words on either side of a comment cannot become one.
        words = zip(self._unmasked(masked), [*gaps, ""], strict=True)
        source = "".join(word + gap for word, gap in words)
        return replace(self, source=source, masked=masked, gaps=tuple(gaps))

    def _unmasked(self, masked: str) -> list[str]:
        """Its words. A protected span is within one word, whatever spaces it holds."""
        return [self._unmasked_word(word) for word in masked.split(" ")]

    def _unmasked_word(self, word: str) -> str:
        pieces = _PLACEHOLDER_APART.split(word)
        for index, piece in enumerate(pieces):
            if piece not in self.originals:
                pieces[index] = self.fit.escape(piece, self.masked)
                continue
            pieces[index] = self.originals[piece]
            if self.fit.syntax is Syntax.LATEX and COMMAND_END.search(pieces[index]):
                following = "".join(pieces[index + 1 :])[:1] or " "
                if piece + following not in self.masked and following not in ".,;:!?)":
                    pieces[index] += "{}"
        return "".join(pieces)
