"""What training on the user's choices tells as it goes: plain frozen values."""

from dataclasses import dataclass, field

from assistant.training.creation.reports import Timed, Trial


@dataclass(frozen=True)
class Forecast:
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
class Stepped(Timed):
    """A step of training. A run that resumes starts above step 1."""

    loss: float = 0


@dataclass(frozen=True)
class Adjusted:
    """Training goes on in another way, such as on the CPU. `message` is a whole sentence."""

    message: str


@dataclass(frozen=True)
class Verdict:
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
    trials: tuple[Trial, ...] = field(repr=False)  # the user's own held-back sentences


Report = Forecast | Stepped | Timed | Adjusted | Verdict
