"""What passes between the window and the worker process: plain frozen values only."""

from dataclasses import dataclass, field

from assistant.options import Options
from assistant.results import Progress, SegmentResult


@dataclass(frozen=True)
class Check:
    """Asks what `options` still needs. The answer is one `Download`, or nothing."""

    options: Options


@dataclass(frozen=True)
class Install:
    options: Options


@dataclass(frozen=True)
class Rewrite:
    text: str = field(repr=False)
    options: Options


Request = Check | Install | Rewrite


@dataclass(frozen=True)
class Cancel:
    """Stops the request that was sent last."""


@dataclass(frozen=True)
class Download:
    description: str
    size_bytes: int


@dataclass(frozen=True)
class Finished:
    pass


@dataclass(frozen=True)
class Stopped:
    """The request was cancelled."""


@dataclass(frozen=True)
class Failed:
    """The request could not be done. The process lives on, with its models."""

    message: str


@dataclass(frozen=True)
class Crashed:
    """The process died. The next request starts another."""

    message: str


Outcome = Finished | Stopped | Failed | Crashed
Reply = Progress | SegmentResult | Download | Outcome
