"""The requests about styles and their training, and the replies."""

from dataclasses import dataclass, field
from pathlib import Path

from assistant.results import SegmentResult
from assistant.styles.twist.pool_map import PoolMap
from assistant.training.creation.spec import StyleSpec
from assistant.training.reports import CreationReport, TuningReport
from assistant.userdata.options import Options


@dataclass(frozen=True)
class PreviewStyles:
    """Asks for one sentence in each style or blend. The answers are a `StylePreview` each.

    It is the first sentence that `within` stands for, as in `Rewrite`, or else the text's first.
    """

    text: str = field(repr=False)
    styles: tuple[str, ...]
    options: Options
    within: tuple[int, int] | None = None


@dataclass(frozen=True)
class MapPool:
    """Asks for the `PoolMap` of the styles made for the options' base. It loads no model."""

    options: Options


@dataclass(frozen=True)
class ReadExamples:
    """Asks for the `Examples` in a file of pairs, or of someone's writing."""

    path: Path
    as_samples: bool = False


@dataclass(frozen=True)
class CheckStyle:
    """Fails if the spec is unusable. The answers are a `CreationEstimate` and any `Download`."""

    spec: StyleSpec
    options: Options


@dataclass(frozen=True)
class CreateStyle:
    """The answers are the values of `CreationReport`, in the order in which it lists them.

    Missing models are installed only with `download`, when the user has agreed to it.
    """

    spec: StyleSpec
    options: Options
    download: bool = False


@dataclass(frozen=True)
class CheckTraining:
    """Fails if the choices are too few. The answers are a `TuningEstimate` and any `Download`."""

    options: Options


@dataclass(frozen=True)
class Train:
    """The answers are a `TuningEstimate`, then `Progress`, and last a `TuningOutcome`.

    Missing models are installed only with `download`, when the user has agreed to it.
    """

    options: Options
    download: bool = False


@dataclass(frozen=True)
class ExportStyle:
    name: str
    path: Path
    with_pairs: bool = False


@dataclass(frozen=True)
class ImportStyle:
    """The answer is one `Imported`."""

    path: Path
    name: str | None = None


@dataclass(frozen=True)
class RemoveStyle:
    name: str


StyleRequest = (
    PreviewStyles
    | MapPool
    | ReadExamples
    | CheckStyle
    | CreateStyle
    | CheckTraining
    | Train
    | ExportStyle
    | ImportStyle
    | RemoveStyle
)


@dataclass(frozen=True)
class StylePreview:
    """Without a result, `problem` says why: this style failed, or there is no sentence."""

    style: str
    result: SegmentResult | None = field(repr=False)
    problem: str = ""


@dataclass(frozen=True)
class Examples:
    """As a `StyleSpec` takes them."""

    pairs: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    samples: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Imported:
    name: str


StyleReply = StylePreview | PoolMap | Examples | CreationReport | TuningReport | Imported
