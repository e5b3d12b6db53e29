"""What passes between the window and the worker process: plain frozen values only."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from assistant.models.listing import Listing
from assistant.results import Candidate, Progress, SegmentResult
from assistant.rewriting.proofreading.advice import Advice, Findings, Kind
from assistant.text.outline import Outline
from assistant.text.segments.left_alone import LeftAlone
from assistant.text.segments.syntax import Syntax
from assistant.userdata.options import Options
from assistant.workers.speech_messages import SpeechReply, SpeechRequest
from assistant.workers.style_messages import StyleReply, StyleRequest

if TYPE_CHECKING:
    from assistant.workers.engine import WorkerEngine

EngineFactory = Callable[[], "WorkerEngine"]  # It is pickled, and called in the worker.


@dataclass(frozen=True)
class Check:
    """Asks what `options` still needs. The answer is one `Download`, or nothing."""

    options: Options


@dataclass(frozen=True)
class Install:
    options: Options


@dataclass(frozen=True)
class Load:
    """A rewrite may soon be asked for. Nothing is downloaded, and there is no answer."""

    options: Options


@dataclass(frozen=True)
class Rewrite:
    """With `within`, only the sentences that this range of code points stands for.

    With `with_left_alone`, a `LeftAlone` comes first for each stretch that is not the writer's.
    """

    text: str = field(repr=False)
    options: Options
    within: tuple[int, int] | None = None
    with_left_alone: bool = False


@dataclass(frozen=True)
class Recheck:
    """Asks for the scores and warnings of a rewrite that the user has edited or taken in part.
    The answer is one `Candidate`."""

    source: str = field(repr=False)
    text: str = field(repr=False)
    options: Options


@dataclass(frozen=True)
class Prepare:
    """The sentence at `caret` may soon be asked for. There is no answer."""

    text: str = field(repr=False)
    options: Options
    caret: int


@dataclass(frozen=True)
class Score:
    """Asks to proofread and score `text`, `visible` first. Each `Scores` replaces the last."""

    text: str = field(repr=False)
    visible: tuple[int, int] = (0, 0)
    terms: tuple[str, ...] = field(default=(), repr=False)  # never to be underlined
    outline: Outline | Syntax | None = field(default=None, repr=False)
    spelling: str = "auto"
    ignored: frozenset[Advice] = frozenset()
    allows_informal: bool = False

    def wants(self, advice: Advice) -> bool:
        is_allowed = self.allows_informal and advice.kind is Kind.INFORMAL
        return not is_allowed and advice not in self.ignored


@dataclass(frozen=True)
class Rate:
    """Asks for the formality of each text. The answers are a `Rated` each."""

    texts: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class ListModels:
    options: Options


@dataclass(frozen=True)
class InstallModel:
    name: str
    options: Options


@dataclass(frozen=True)
class RemoveModel:
    name: str


_ModelRequest = Check | Install | Load | ListModels | InstallModel | RemoveModel
_TextRequest = Rewrite | Recheck | Prepare | Score | Rate
Request = _ModelRequest | _TextRequest | StyleRequest | SpeechRequest


@dataclass(frozen=True)
class Cancel:
    """Stops the request that was sent last."""


@dataclass(frozen=True)
class Download:
    description: str
    size_bytes: int


@dataclass(frozen=True)
class Scores:
    """What is known so far."""

    findings: Findings
    formality: float | None  # the mean, by words; None where there is no sentence
    left_alone: tuple[LeftAlone, ...] = ()  # what is not the writer's prose, in the whole text


@dataclass(frozen=True)
class Rated:
    text: str = field(repr=False)
    formality: float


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
_Result = SegmentResult | Download | Scores | Rated | Listing | StyleReply | SpeechReply
Reply = Progress | Candidate | LeftAlone | _Result | Outcome
Steps = Generator[Reply | None, None, None]  # None is only a chance to stop
