"""Times whole texts as the window rewrites them: an e-mail, prose, and on a busy computer."""

import multiprocessing
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from assistant.evaluation.bench.process import SystemProcess
from assistant.evaluation.bench.system import Task
from assistant.paths import RESOURCES
from assistant.results import Progress
from assistant.work import Work


@dataclass(frozen=True)
class WholeTexts:
    """Seconds, with one checked candidate a sentence."""

    email: float  # 120 words
    busy_email: float  # beside as many busy programs as there are logical cores
    formal: float  # 500 words that need no change
    informal: float  # 500 words that do


def time_whole_texts(inkshift: SystemProcess) -> Work[WholeTexts]:
    texts = tomllib.loads((RESOURCES / "bench.toml").read_text("utf-8"))
    tasks = {name: Task(text, [], 0, is_whole=True) for name, text in texts.items()}
    seconds: dict[str, float] = {}
    for name, task in tasks.items():
        yield Progress("Timing whole texts", len(seconds), len(tasks) + 1)
        seconds[name] = inkshift.ask(task).seconds
    yield Progress("Timing whole texts", len(seconds), len(tasks) + 1)
    with _busy_programs():
        return WholeTexts(**seconds, busy_email=inkshift.ask(tasks["email"]).seconds)


@contextmanager
def _busy_programs() -> Iterator[None]:
    context, count = multiprocessing.get_context("spawn"), multiprocessing.cpu_count()
    programs = [context.Process(target=_spin, daemon=True) for _ in range(count)]
    for program in programs:
        program.start()
    try:
        yield
    finally:
        for program in programs:
            program.kill()
            program.join()


def _spin() -> None:
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        sum(range(1_000_000))
