"""Progress on stderr: a tqdm bar on a terminal, and a few plain lines anywhere else."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import Any, TextIO, TypeVar, overload

from assistant.cli.output import tell, warn
from assistant.results import Fallback, Progress
from assistant.training.reports import TimedProgress, TrainingStep, in_words

T = TypeVar("T")

_REPEAT = 10.0  # seconds between a log's lines about one activity


class Reporter:
    """For work that yields results among its progress. Use it in a `with` block."""

    def __init__(self) -> None:
        self._activity: str | None = None
        self._started = self._logged = 0.0
        self._bar: Any = None

    def __enter__(self) -> "Reporter":
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def report(self, event: object) -> None:
        """Any event but progress clears the terminal's line, so that the caller can print."""
        if isinstance(event, Fallback) or not isinstance(event, Progress):
            self._clear()
            if isinstance(event, Fallback):
                warn(event.activity)
            return
        now, is_new = time.monotonic(), event.activity != self._activity
        if is_new:
            self._clear()
            self._activity, self._started = event.activity, now
        if is_terminal(sys.stderr):
            self._draw(event, _describe(event, now - self._started))
        elif sys.stderr and (is_new or now - self._logged >= _REPEAT):
            self._logged = now
            tell(event.activity if is_new else _describe(event, now - self._started))

    def _draw(self, progress: Progress, line: str) -> None:
        from tqdm import tqdm  # Most runs show no bar, and need not wait for it.

        if self._bar is None:
            self._bar = tqdm(
                desc=line, bar_format="{desc}", leave=False, dynamic_ncols=True, miniters=0
            )
        self._bar.desc, self._bar.total = line, progress.total
        self._bar.bar_format = "{desc} |{bar:20}|" if progress.total else "{desc}"
        self._bar.n = min(progress.done, progress.total)
        self._bar.update(0)

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


@overload
def show(events: Generator[Progress, None, T]) -> T: ...
@overload
def show(events: Iterable[Progress]) -> Any: ...
def show(events: Iterable[Progress]) -> Any:
    """Report events to their end. A generator is closed on an interrupt, and its value returned."""
    iterator = iter(events)
    with Reporter() as reporter:
        try:
            while True:
                reporter.report(next(iterator))
        except StopIteration as end:
            return end.value
        finally:
            if isinstance(iterator, Generator):
                iterator.close()


def is_terminal(stream: TextIO | None) -> bool:
    """A closed standard stream, or any in a windowed program on Windows, is None."""
    return stream is not None and stream.isatty()


def _describe(progress: Progress, seconds: float) -> str:
    line = progress.activity
    if progress.total:
        line += f": {min(100 * progress.done // progress.total, 100)}%"
    if seconds >= 1:
        line += f" ({int(seconds) // 60}:{int(seconds) % 60:02})"
    if isinstance(progress, TimedProgress):
        line += f", {in_words(progress.seconds_left)} left"
    if isinstance(progress, TrainingStep):
        line += f", loss {progress.loss:.2f}"
    return line
