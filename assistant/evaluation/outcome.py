"""What an evaluation found, and how it is put in a table and in JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from assistant.evaluation.classifier import Accuracy
from assistant.evaluation.metrics import Figure
from assistant.results import Candidate
from assistant.text.examples.case import Case

LABELS = {
    "acc": "ACC",
    "cp": "CP",
    "g": "G",
    "bleu": "BLEU",
    "chrf": "chrF",
    "formality": "Formality",
    "style": "Style",
    "preservation": "Preservation",
    "overall": "Overall",
}
SCORES = ("formality", "style", "preservation", "overall")  # as a `Candidate` names them


@dataclass(frozen=True)
class Example:
    case: Case
    output: Candidate  # the whole rewrite, with its scores and warnings
    copy: Candidate
    in_style: bool


@dataclass(frozen=True)
class Evaluation:
    style: str
    base: str
    candidates: int
    examples: tuple[Example, ...] = field(repr=False)
    inkshift: Mapping[str, Figure]
    copy: Mapping[str, Figure]
    classifier: Accuracy
    notes: tuple[str, ...]  # whole sentences, on what the figures cannot be trusted for

    @property
    def heading(self) -> str:
        return f"{self.style} on {self.base}, {len(self.examples):,} texts"

    @property
    def about_classifier(self) -> str:
        accuracy = self.classifier
        helped = f", with the help of the {' and '.join(accuracy.borrowed)} corpus"
        return (
            f"ACC's classifier tells references from sources {accuracy.percent:.1f}% of the time "
            f"on {accuracy.cases:,} held-out pairs{helped if accuracy.borrowed else ''}; "
            "chance is 50%."
        )

    def cells(self) -> list[tuple[str, str, str]]:
        """For each measure: its name, Inkshift's figure and copying's."""
        return [
            (name, in_brief(name, self.inkshift[name]), in_brief(name, self.copy[name]))
            for name in LABELS
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "inkshift": _row(self.inkshift),
            "copy": _row(self.copy),
            "classifier": {
                "accuracy": round(self.classifier.percent, 4),
                "pairs": self.classifier.cases,
                "borrowed": self.classifier.borrowed,
            },
            "style": self.style,
            "base": self.base,
            "candidates": self.candidates,
            "texts": len(self.examples),
            "notes": self.notes,
        }


def in_brief(name: str, figure: Figure) -> str:
    form = "z.2f" if name in SCORES else "z.1f"
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})"


def _row(found: Mapping[str, Figure]) -> dict[str, Any]:
    intervals = {name: [round(f.low, 4), round(f.high, 4)] for name, f in found.items()}
    return {**{name: round(f.value, 4) for name, f in found.items()}, "intervals": intervals}
