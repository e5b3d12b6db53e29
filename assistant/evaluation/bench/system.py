"""What every timed system is given, and what it offers."""

from dataclasses import dataclass
from pathlib import Path

from assistant.userdata.options import Options

TEMPERATURE = 0.7
# llama.cpp's defaults, which transformers is given too.
TOP_K, TOP_P, MIN_P = 40, 0.95, 0.05


@dataclass(frozen=True)
class Setup:
    options: Options
    threads: int
    weights: Path  # a folder or a file, as the system reads them
    preamble: list[int]  # the tokens that every prompt starts with


@dataclass(frozen=True)
class Task:
    text: str  # for Inkshift, which has to make its own prompt
    tokens: list[int]  # that same prompt, for a peer
    limit: int  # tokens in an answer
    is_whole: bool = False  # a text of many sentences, for Inkshift alone

    @property
    def seed(self) -> int:
        """The same in every run, but not for every sentence, which would all get the same luck."""
        return sum(self.tokens)


class System:
    """Made and used in a process of its own, whose working folder is empty and private."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.build = ""  # names the library and its version

    def prepare(self) -> None:
        """Before each answer, and not timed."""

    def answer(self, task: Task) -> list[str]:
        """The candidates. The first is the one that a user would be given."""
        raise NotImplementedError

    def verify(self, task: Task) -> None:
        """After each answer, and not timed. Raises if the answer was not made as claimed."""
