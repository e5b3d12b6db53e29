"""What comes back: plain frozen values, with offsets in code points.

All but `Progress` are public through `inkshift`, so a field may be added but never changed.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Notice:
    """A warning. `kind` is for programs, and `message` is in plain words: "drops $420".

    The words concerned, which the message names too, are listed as they stand in each text.
    """

    kind: str
    message: str
    source_words: tuple[str, ...] = field(default=(), compare=False)
    rewrite_words: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Candidate:
    text: str
    formality: float  # -1 to 1
    preservation: float  # 0 to 1
    overall: float  # 0 to 1, from `style` and `preservation`
    warnings: tuple[Notice, ...] = ()
    style: float = math.nan  # -1 to 1, for the style that was asked for; if left out, formality

    def __post_init__(self) -> None:
        if math.isnan(self.style):
            object.__setattr__(self, "style", self.formality)


@dataclass(frozen=True)
class SegmentResult:
    """A sentence or short group, `text[start:end]`, with its candidates, best first.

    `output` is the first candidate, or the source if none passed the checks or it was left
    alone. `warnings` are those that apply to `output`. If it is `remembered`, the first candidate
    is what the user chose for this sentence before.
    """

    start: int
    end: int
    source: str
    candidates: tuple[Candidate, ...]
    output: str
    warnings: tuple[Notice, ...] = ()
    remembered: bool = False


@dataclass(frozen=True)
class Result:
    output: str
    warnings: tuple[Notice, ...]
    segments: tuple[SegmentResult, ...]

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))  # lists in place of tuples
        return plain


@dataclass(frozen=True)
class Score:
    formality: float  # -1 to 1
    preservation: float | None = None  # 0 to 1; None where there is no source to compare with
    warnings: tuple[Notice, ...] | None = None  # likewise; those of a rewrite in the formal style

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return {name: value for name, value in plain.items() if value is not None}


@dataclass(frozen=True)
class Transcript:
    text: str  # empty if nothing is said
    seconds: float  # the recording's length
    model: str  # the size of Whisper that was used

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Progress:
    """How far long work has come. `total` is 0 where it is not known."""

    activity: str  # holds no user text
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Fallback(Progress):
    """Work goes on in a slower way, such as on the CPU. `activity` says so in a sentence."""


@dataclass(frozen=True, kw_only=True)
class FirstCandidate(Progress):
    """A candidate that has passed the checks, to show while the others are being written."""

    source: str = field(repr=False)
    candidate: Candidate = field(repr=False)


def assemble(text: str, segments: Iterable[SegmentResult]) -> Result:
    """`text` with each segment replaced by its output, and all that lies between them kept."""
    segments = tuple(segments)
    pieces: list[str] = []
    position = 0
    for segment in segments:
        pieces += (text[position : segment.start], segment.output)
        position = segment.end
    warnings = tuple(warning for segment in segments for warning in segment.warnings)
    return Result("".join(pieces) + text[position:], warnings, segments)
