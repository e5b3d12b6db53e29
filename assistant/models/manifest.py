"""Every model that Inkshift downloads, and which feature needs which.

The rows themselves are in resources/models.toml.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import psutil

from assistant.models.whisper_sizes import settled
from assistant.paths import RESOURCES


@dataclass(frozen=True)
class File:
    name: str
    size: int  # bytes
    sha256: str


@dataclass(frozen=True)
class Conversion:
    """`function(source, target, **arguments)` fills the empty folder `target`."""

    function: str  # a dotted path, so that naming a converter does not import torch
    version: int  # raise it when the output changes; older conversions are then redone
    size: int  # bytes of output, roughly
    arguments: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class PromptForm:
    """The wording around a text: opening, hints, label, source, cue, lead, rewrite, end."""

    version: int
    opening: str
    hints: bool  # whether the source's slang and names are explained before it
    label: str
    cue: str
    lead: str
    end: str  # one token


@dataclass(frozen=True)
class Rates:
    """Learning rates, by what is being trained."""

    formal: float
    style: float
    choices: float  # At twice this a habit is learned a little better, but facts suffer.


@dataclass(frozen=True)
class Cost:
    """Of training: seconds on two cores, and bytes."""

    loading: float  # the trainer
    pair: float  # learning from one, once
    rewrite: float  # one sentence
    memory: int  # at the peak


@dataclass(frozen=True)
class Base:
    """The particulars of a model that writes rewrites."""

    prompt: PromptForm
    parameters: int
    rates: Rates
    cost: Cost
    # Scales how unlikely the base may find a copy of text that is still left as formal. It is less
    # for a base that has learned to leave good prose alone.
    copy_margin: float = 1.0
    # A formal rewrite is in doubt if its log-likelihood, over the root of its words, is less.
    unsure_below: float | None = None
    default_from: int | None = None  # bytes of memory, from which it is the default


@dataclass(frozen=True)
class Model:
    name: str
    purpose: str
    repository: str
    revision: str
    licence: str
    files: tuple[File, ...]
    conversion: Conversion
    base: Base | None = None

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True)
class Need:
    """A model as published, or converted for the CPU runtime."""

    model: str
    converted: bool


def _model(name: str, row: dict[str, Any]) -> Model:
    row["files"] = tuple(File(*file) for file in row["files"])
    row["conversion"] = Conversion(**row["conversion"])
    if base := row.get("base"):
        base["prompt"] = _PROMPTS[base["prompt"]]
        base["rates"], base["cost"] = Rates(**base["rates"]), Cost(**base["cost"])
        row["base"] = Base(**base)
    return Model(name, **row)


_TABLES = tomllib.loads((RESOURCES / "models.toml").read_text("utf-8"))
_PROMPTS = {name: PromptForm(**row) for name, row in _TABLES["prompts"].items()}
PLAIN_PROMPT = _PROMPTS["plain"]
MODELS: Mapping[str, Model] = {name: _model(name, row) for name, row in _TABLES["models"].items()}
BASES: Mapping[str, Base] = {name: model.base for name, model in MODELS.items() if model.base}


def prompt_form(base: str) -> PromptForm:
    """For a base's name or its repository. A model that the user added takes the plain prompt."""
    ours = (row for name, row in BASES.items() if base in (name, MODELS[name].repository))
    return next((row.prompt for row in ours), PLAIN_PROMPT)


def default_base() -> str:
    """The largest that this computer has the memory for."""
    memory = psutil.virtual_memory().total
    return next(
        name
        for name, base in BASES.items()
        if base.default_from is not None and memory >= base.default_from
    )


def fallback_base(bases: Sequence[str]) -> str:
    """The one of `bases` to use where the chosen base lacks a style."""
    return default_base() if default_base() in bases else bases[0]


def for_rewriting(base: str, runtime: str, preservation: str) -> list[Need]:
    """`runtime` is "onnx" or "torch"; the caller settles "auto" first."""
    converted = {"onnx": True, "torch": False}[runtime]
    return [Need(base, converted), *for_scoring(preservation)]


def for_scoring(preservation: str) -> list[Need]:
    """The verifier gives the warnings, whatever gives the score. The Universal Sentence Encoder
    is never fetched on first use, so it is no need."""
    names = ("entailment", "embedding") if preservation == "embedding" else ("entailment",)
    return [Need(name, converted=True) for name in names]


def for_training(base: str) -> list[Need]:
    return [Need(base, converted=False)]


def for_dictation(size: str, device: str = "cpu") -> list[Need]:
    """`device` is as torch names it, and matters only if `size` is "auto"."""
    return [Need(f"whisper-{settled(size, device)}", converted=True)]


def for_everything(base: str) -> list[Need]:
    """What every feature needs with this base, and dictation as it is on a CPU by default."""
    needs = [
        *for_rewriting(base, "onnx", "entailment"),
        *for_rewriting(base, "torch", "embedding"),
        *for_training(base),
        *for_dictation("auto"),
    ]
    return list(dict.fromkeys(needs))
