"""How to rewrite."""

from dataclasses import dataclass, field

from assistant.errors import InputError
from assistant.models.added import is_backbone
from assistant.models.manifest import BASES, default_base
from assistant.text.glossary import Glossary
from assistant.text.outline import Outline
from assistant.text.segments.syntax import Syntax

MAX_CANDIDATES = 10
RUNTIMES = ("auto", "onnx", "torch")
PRESERVATION_SCORES = ("entailment", "embedding", "use")
FORMALITY_SCORES = ("tuned", "use")
SPELLINGS = ("auto", "us", "uk")
DEVICES = ("auto", "cpu", "gpu")


@dataclass(frozen=True)
class Options:
    style: str = "formal"  # a name, or a blend such as "formal:0.7,concise:0.3"
    model: str = field(default_factory=default_base)  # or the name of an added backbone
    candidates: int = 4
    runtime: str = "auto"
    preservation: str = "entailment"
    spelling: str = "auto"  # follows the writer's own
    device: str = "auto"
    glossary: Glossary = field(default_factory=Glossary, repr=False)
    outline: Outline | Syntax | None = field(default=None, repr=False)  # of the file; never stored
    formality: str = "tuned"

    def __post_init__(self) -> None:
        if not 1 <= self.candidates <= MAX_CANDIDATES:
            raise InputError(
                f"the number of candidates must be 1 to {MAX_CANDIDATES}, not {self.candidates}"
            )
        for name, value, known in (
            ("model", self.model, (self.model,) if is_backbone(self.model) else BASES),
            ("runtime", self.runtime, RUNTIMES),
            ("preservation score", self.preservation, PRESERVATION_SCORES),
            ("formality score", self.formality, FORMALITY_SCORES),
            ("spelling", self.spelling, SPELLINGS),
            ("device", self.device, DEVICES),
        ):
            if value not in known:
                raise InputError(f"unknown {name} {value!r}; choose from {', '.join(known)}")

    def plain(self) -> "Options":
        """For judging an adapter, whatever the user's style, spelling and glossary are."""
        return Options(
            model=self.model,
            candidates=self.candidates,
            runtime=self.runtime,
            preservation=self.preservation,
            device=self.device,
            formality=self.formality,
        )
