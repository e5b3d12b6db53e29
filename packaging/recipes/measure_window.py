"""Measure the real window: its launch, its longest stall, and how opening grows with the text."""

import argparse
import itertools
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from rows import read_rows

from assistant.errors import InkshiftError
from assistant.models.manifest import BASES
from assistant.paths import RESOURCES
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import EngineFactory
from assistant.workers.server import real_engine
from ui.application import build_window, run
from ui.documents.open_file import OpenFile
from ui.preferences import Preferences
from ui.review.messages import problem_of
from ui.review.rewriting import Phase
from ui.window import Window

_SHORT, _LONG = 20_000, 200_000  # words
_KEYS_A_SECOND = 8

# The command itself, which prints the time once a key has been taken and drawn.
_LAUNCH = """
import sys, time, ui.window
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
from assistant.cli.main import main

def type_and_close(window):
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, "a")
    QApplication.sendEvent(window.focusWidget(), key)
    window.repaint()
    assert window.editor.text() == "a" and "onnxruntime" not in sys.modules
    print(time.time())
    window.editor.undo()
    window.close()

ui.window.Window.showEvent = lambda window, _: QTimer.singleShot(1, lambda: type_and_close(window))
sys.exit(main([]))
"""


def write_document(folder: Path, words: int) -> Path:
    """Informal sentences from the corpus, in paragraphs of two to seven."""
    files = sorted((RESOURCES / "corpus" / "formal").glob("*.jsonl"))
    sentences = [row["source"] for file in files for row in read_rows(file)]
    chance, paragraphs, written = random.Random(0), [], 0
    while written < words:
        paragraphs.append(" ".join(chance.sample(sentences, chance.randint(2, 7))))
        written += len(paragraphs[-1].split())
    path = folder / f"{words}.txt"
    path.write_text("\n\n".join(paragraphs), "utf-8")
    return path


def launch_seconds() -> float:
    started = time.time()
    return float(subprocess.check_output([sys.executable, "-c", _LAUNCH], timeout=60)) - started


def use_model(model: str) -> None:
    Preferences().remember(Options(model=model))


def trouble(window: Window) -> str:
    if window.review.rewriting.phase is Phase.ASKING:
        return "the model is not installed; run `inkshift models download` first"
    return problem_of(window.review.rewriting.outcome) or window.live.problem


def work(window: Window, seconds: float) -> Iterator[None]:
    """A writer who types, scrolls and decides while the whole text is scored and rewritten."""
    editor, commands = window.editor, window.commands
    review = commands.review
    decisions = itertools.cycle((review.picks[1], review.next, review.keep, review.next))
    keys, chance = itertools.cycle("and then we kinda gave up. "), random.Random(0)
    commands.rewrite_document.trigger()
    QTest.keyClick(editor, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    end = time.monotonic() + seconds
    for beat in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(1)):
        if trouble(window):
            return
        if beat % 50 == 0:
            next(decisions).trigger()
        elif beat % 30 == 0:
            bar = editor.verticalScrollBar()
            bar.setValue(chance.randint(0, bar.maximum()))
        elif beat % 30 < 22:  # The rest is a pause, in which the text is scored.
            QTest.keyClicks(editor, next(keys))
        yield
    for command in (review.stop, review.copy, review.replace, commands.undo, commands.insights):
        command.trigger()
        yield from itertools.repeat(None, _KEYS_A_SECOND)


def stalls(
    path: Path, model: str, seconds: float, make_engine: EngineFactory = real_engine
) -> tuple[list[float], int]:
    """The seconds between turns of the event loop, and how many sentences came."""
    use_model(model)
    application = QApplication(["inkshift"])
    turns: list[float] = []
    offered, problem = 0, "the run did not finish"
    pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: turns.append(time.perf_counter()))

    def session() -> Iterator[None]:
        nonlocal offered, problem
        (window,) = (w for w in application.topLevelWidgets() if isinstance(w, Window))
        pulse.start()
        try:
            yield
            yield from work(window, seconds)
            problem = trouble(window)
        finally:
            pulse.stop()
            review = window.review.rewriting.review
            offered = len(review.sentences) if review else 0
            window.review.clear()
            window.editor.document().setModified(False)
            window.close()

    steps = session()
    hands = QTimer(interval=1000 // _KEYS_A_SECOND)
    hands.timeout.connect(lambda: next(steps, None))
    hands.start()
    run(OpenFile.read(path), make_engine)
    if problem:
        raise InkshiftError(problem)
    if not offered:
        raise InkshiftError("no sentence was rewritten in that time; give more --seconds")
    return [later - earlier for earlier, later in itertools.pairwise(turns)], offered


def opening_cost(path: Path) -> tuple[float, int, int]:
    """Seconds, bytes that Python allocates at its peak, and resident bytes with the text open."""
    from assistant.text.segments.document import split  # The other measurements must not load it.

    application = QApplication(["inkshift"])
    with closing(Worker(real_engine)) as worker:
        window = build_window(worker, worker)
        window.show()
        split(path.read_text("utf-8")[:20_000])  # Loading the word lists would flatter the ratio.

        def open_and_split() -> tuple[float, int]:
            window.files.load(OpenFile())
            started = time.perf_counter()
            window.files.open(path)
            window.live.stop()
            application.processEvents()
            segments = split(window.editor.text())
            assert segments
            return time.perf_counter() - started, psutil.Process().memory_info().rss

        seconds, resident = min(open_and_split() for _ in range(2))
        tracemalloc.start()
        open_and_split()
        return seconds, tracemalloc.get_traced_memory()[1], resident


def alone(measure: Callable[..., Any], *arguments: object) -> Any:
    """In a fresh process, which no earlier measurement has warmed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def report(name: str, value: float, limit: float, unit: str, detail: str) -> bool:
    verdict = "ok" if value <= limit else "OVER"
    print(
        f"{name}: {value:.2f}{unit} ({verdict}; the limit is {limit}{unit}); {detail}", flush=True
    )
    return value <= limit


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=BASES, default="best")
    parser.add_argument("--seconds", type=float, default=120, help="of scoring and rewriting")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INKSHIFT_HOME"] = folder
        short, long = (write_document(Path(folder), words) for words in (_SHORT, _LONG))

        launches = [launch_seconds() for _ in range(5)]
        detail = f"the slowest of five, whose median is {statistics.median(launches):.2f} s"
        met = [report("Launch to first key", max(launches), 1.5, " s", detail)]

        gaps, offered = alone(stalls, short, arguments.model, arguments.seconds)
        when = sum(gaps[: gaps.index(max(gaps))])
        detail = f"at {when:.1f} s; the next longest {1000 * sorted(gaps)[-2]:.0f} ms; "
        detail += f"{len(gaps):,} turns, {offered} sentences"
        met.append(report("Longest stall", 1000 * max(gaps), 100, " ms", detail))

        for (name, scale, unit), small, large in zip(
            (("Time", 1, "s"), ("Memory allocated", 1e6, "MB"), ("Memory resident", 1e6, "MB")),
            alone(opening_cost, short),
            alone(opening_cost, long),
            strict=True,
        ):
            detail = f"{small / scale:.2f} {unit} and {large / scale:.2f} {unit}"
            met.append(report(f"{name}, ten times the words", large / small, 12, "×", detail))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
