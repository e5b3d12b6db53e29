"""The scores of one text, together."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.results import Candidate
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.overall import overall
from assistant.rewriting.scores.preservation import Preservation


@dataclass(frozen=True)
class Scorer:
    formality: Formality
    preservation: Preservation
    style: Callable[[str], float] | None = None  # or else formality

    def candidate(self, source: str, text: str, claims: str | None = None) -> Candidate:
        """`claims` is `text` without the style's pet phrases, if it has any."""
        formality, preservation = self.formality(text), self.preservation(source, claims or text)
        style = self.style(text) if self.style else formality
        return Candidate(text, formality, preservation, overall(style, preservation), style=style)
