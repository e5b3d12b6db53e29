"""The scores of one text, together."""

from dataclasses import dataclass

from assistant.results import Candidate
from assistant.scores.formality import Formality
from assistant.scores.overall import overall
from assistant.scores.preservation import Preservation


@dataclass(frozen=True)
class Scorer:
    formality: Formality
    preservation: Preservation

    def candidate(self, source: str, text: str) -> Candidate:
        formality, preservation = self.formality(text), self.preservation(source, text)
        return Candidate(text, formality, preservation, overall(formality, preservation))
