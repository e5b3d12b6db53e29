"""Inkshift, timed from the text to its checked, scored and ranked candidates."""

from dataclasses import replace
from importlib.metadata import version

from assistant.evaluation.bench.system import Setup, System, Task
from assistant.results import FirstCandidate, SegmentResult
from assistant.rewriting.engine import Engine
from assistant.rewriting.sentence_cache import SentenceCache
from assistant.userdata.options import Options


class Ranked(System):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.build = f"inkshift {version('inkshift')}, onnxruntime {version('onnxruntime')}"
        self._engine = Engine(cache=SentenceCache(0))

    def answer(self, task: Task) -> list[str]:
        options = replace(self.setup.options, candidates=1) if task.is_whole else self.setup.options
        return _texts(_final_result(self._engine, task.text, options))


class First(Ranked):
    """Timed to its first candidate. It has its own process, so it shares no cache with `Ranked`."""

    def answer(self, task: Task) -> list[str]:
        return [_first_shown(self._engine, task.text, self.setup.options)]


def _first_shown(engine: Engine, text: str, options: Options) -> str:
    """Returns as soon as the window would have a checked candidate to show."""
    for step in engine.rewrite(text, options):
        if isinstance(step, FirstCandidate):
            return step.candidate.text
        if isinstance(step, SegmentResult):
            return step.output
    return text


def _final_result(engine: Engine, text: str, options: Options) -> SegmentResult:
    return [step for step in engine.rewrite(text, options) if isinstance(step, SegmentResult)][-1]


def _texts(result: SegmentResult) -> list[str]:
    """A source that was kept takes the place of the best candidate, as it does for the user."""
    return [result.output, *(candidate.text for candidate in result.candidates[1:])]
