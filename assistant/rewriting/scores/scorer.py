"""The scores of one text, together."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import harmonic_mean

from assistant.results import Candidate
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.verifier import Verifier


@dataclass(frozen=True)
class Scorer:
    formality: Formality
    verifier: Verifier
    style: Callable[[str], float] | None = None  # or else formality
    inner_product: Callable[[str, str], float] | None = None  # in place of the verifier's score

    def preservation(self, source: str, text: str) -> float:
        return (self.inner_product or self.verifier)(source, text)

    def candidate(self, source: str, text: str, claims: str | None = None) -> Candidate:
        """`claims` is `text` without the style's pet phrases, if it has any."""
        return self.scored(text, self.preservation(source, claims or text))

    def scored(self, text: str, preservation: float) -> Candidate:
        formality = self.formality(text)
        style = self.style(text) if self.style else formality
        return Candidate(text, formality, preservation, overall(style, preservation), style=style)


def overall(formality: float, preservation: float) -> float:
    """FormalStyler's harmonic mean, with formality mapped to [0, 1]."""
    return float(harmonic_mean([(formality + 1) / 2, preservation]))
