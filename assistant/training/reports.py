"""What making a style, and training one on the user's choices, report as they go.

The window and the command line both show these, and share the wording at the end.
"""

from dataclasses import dataclass, field
from datetime import datetime

from assistant.results import Progress

RESUMES = "It resumes a run that was cut short."
_DEVICES = {"cpu": "the CPU", "cuda": "the NVIDIA GPU", "mps": "the Apple GPU"}


@dataclass(frozen=True)
class CreationEstimate:
    """What can be said before anything is downloaded or loaded."""

    examples: int  # those that will be used
    seconds: float  # roughly, on two cores, without any download
    notes: tuple[str, ...] = ()  # whole sentences: examples left out, too little free memory


@dataclass(frozen=True)
class MergeWeights:
    """How much each known style contributes to the start of the new one."""

    weights: tuple[tuple[str, float], ...]  # style names, largest first; they sum to 1


@dataclass(frozen=True)
class HeldBackExample:
    """A held-back example, with its rewrites before and after training."""

    source: str = field(repr=False)
    target: str = field(repr=False)  # as the user has it
    before: str = field(repr=False)  # by the merge of known styles
    after: str | None = field(default=None, repr=False)  # by the trained style, once there is one


@dataclass(frozen=True)
class MergePreview:
    """How the merge of known styles rewrites the held-back examples, before any training."""

    trials: tuple[HeldBackExample, ...]


@dataclass(frozen=True)
class TimedProgress(Progress):
    seconds_left: float = 0  # of the whole work, not of this activity alone


@dataclass(frozen=True)
class Created:
    """The style is installed. The losses are on all held-back examples, in nats a token."""

    name: str
    base: str
    trained_on: int
    held_back: int
    loss_before: float
    loss_after: float
    trials: tuple[HeldBackExample, ...]


CreationReport = Progress | CreationEstimate | MergeWeights | MergePreview | Created


@dataclass(frozen=True)
class TuningEstimate:
    """What can be said before anything is downloaded or loaded."""

    style: str
    base: str
    choices: int  # those that will be used, the held-back ones included
    device: str  # as torch names it
    seconds: float
    memory: int  # bytes, at the peak
    resumes: bool = False  # a run on the same choices was cut short
    notes: tuple[str, ...] = ()  # whole sentences, such as too little free memory


@dataclass(frozen=True)
class TrainingStep(TimedProgress):
    """A step of training. A run that resumes starts above step 1."""

    loss: float = 0


@dataclass(frozen=True)
class TuningOutcome:
    """The losses are on the held-back choices, in nats a token."""

    style: str
    base: str
    version: int | None  # the one now in use; None if the new adapter was discarded
    reason: str  # a whole sentence
    trained_on: int
    held_back: int
    loss_before: float
    loss_after: float
    facts_before: int  # built-in sentences that kept their facts, out of `facts`
    facts_after: int
    facts: int
    trials: tuple[HeldBackExample, ...] = field(repr=False)  # the user's own held-back sentences


TuningReport = Progress | TuningEstimate | TuningOutcome


def in_words(seconds: float) -> str:
    """A rough duration, such as "about 3 minutes"."""
    minutes = round(seconds / 60)
    if seconds < 50:
        return "under a minute"
    if minutes == 1:
        return "about a minute"
    return f"about {minutes} minutes" if minutes < 100 else f"about {round(minutes / 60)} hours"


def device_in_words(device: str) -> str:
    return _DEVICES.get(device.partition(":")[0], device)


def outcome_of(outcome: TuningOutcome, name: str) -> str:
    if outcome.version is None:
        return f"The new adapter was discarded, so {name} is unchanged"
    return f"Version {outcome.version} of {name} was kept and put to use"


def date_of(time: str) -> str:
    """From ISO 8601, in this computer's time zone."""
    try:
        return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return time  # An imported year may be out of range.
