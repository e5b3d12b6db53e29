"""Progress on stderr: one updating line on a terminal, and a few plain lines anywhere else."""

import shutil
import sys
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, TextIO, TypeVar, overload

from assistant.results import Fallback, Progress
from assistant.training.reports import TimedProgress, TrainingStep, in_words

T = TypeVar("T")

_REDRAW = 0.1  # seconds between updates on a terminal
_REPEAT = 10.0  # seconds between lines about one activity elsewhere


class Reporter:
    """For callers that get progress mixed with other things. Use it in a `with` block."""

    def __init__(
        self, stream: TextIO | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._stream = stream or sys.stderr
        self._clock = clock
        self._terminal = is_terminal(self._stream)
        self._activity: str | None = None
        self._started = self._shown = 0.0
        self._width = 0  # of the line now on the terminal

    def __enter__(self) -> "Reporter":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def report(self, progress: Progress) -> None:
        if isinstance(progress, Fallback):
            self.clear()
            self._write(f"warning: {progress.activity}\n")
            return
        now = self._clock()
        if progress.activity != self._activity:
            self._activity, self._started = progress.activity, now
        elif now - self._shown < (_REDRAW if self._terminal else _REPEAT):
            return
        self._shown = now
        line = _describe(progress, now - self._started)
        if self._terminal:
            # A line that wraps cannot be drawn over.
            line = line[: shutil.get_terminal_size().columns - 1]
            self._write(f"\r{line.ljust(self._width)}")
            self._width = len(line)
        else:
            self._write(f"{line if now > self._started else progress.activity}\n")

    def clear(self) -> None:
        """Leave the terminal's line empty, for a result or an error."""
        if self._width:
            self._write(f"\r{' ' * self._width}\r")
            self._width = 0

    def _write(self, text: str) -> None:
        if self._stream is not None:
            self._stream.write(text)
            self._stream.flush()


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
