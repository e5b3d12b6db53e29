"""What making a style tells as it goes: plain frozen values."""

from dataclasses import dataclass, field

from assistant.results import Progress


@dataclass(frozen=True)
class Estimate:
    """What can be said before anything is downloaded or loaded."""

    examples: int  # those that will be used
    seconds: float  # roughly, on two cores, without any download
    notes: tuple[str, ...] = ()  # whole sentences: examples left out, too little free memory


@dataclass(frozen=True)
class DrawnOn:
    weights: tuple[tuple[str, float], ...]  # style names, largest first; they sum to 1


@dataclass(frozen=True)
class Trial:
    """An example that is not trained on."""

    source: str = field(repr=False)
    target: str = field(repr=False)  # as the user has it
    before: str = field(repr=False)  # by the merge of known styles
    after: str | None = field(default=None, repr=False)  # by the trained style, once there is one


@dataclass(frozen=True)
class MergePreview:
    trials: tuple[Trial, ...]


@dataclass(frozen=True)
class Timed(Progress):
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
    trials: tuple[Trial, ...]


Report = Progress | Estimate | DrawnOn | MergePreview | Created


def in_words(seconds: float) -> str:
    """No more exact than an estimate can be."""
    minutes = round(seconds / 60)
    if seconds < 50:
        return "under a minute"
    if minutes == 1:
        return "about a minute"
    return f"about {minutes} minutes" if minutes < 100 else f"about {round(minutes / 60)} hours"
