"""A sentence or short group, as the model reads it, and the way back into the document."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from assistant.text.segments.fitting import Fit
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.wrapping import rewrap

# Markdown reads "* words *" as plain asterisks.
_SPACE_AFTER_OPENING = re.compile(r"((?:<\d+>)+) ")
_SPACE_BEFORE_CLOSING = re.compile(r" ((?:</\d+>)+)")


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

    def _unmasked(self, masked: str) -> list[str]:
        """Its words. A protected span is within one word, whatever spaces it holds."""
        return [
            PLACEHOLDER.sub(lambda match: self.originals.get(match[0], match[0]), word)
            for word in masked.split(" ")
        ]
