"""Measure what the window's processes take, busy and idle, and how time grows with a document."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
from measure_window import trouble, use_model, write_document
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from assistant.errors import InkshiftError
from assistant.workers.client import Worker
from assistant.workers.server import real_engine
from ui.application import build_window
from ui.review.rewriting import Phase
from ui.window import Window

_SETTLING_SECONDS = 12  # until the caret has stopped blinking
_IDLE_SECONDS = 30


def processes() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def cpu_seconds() -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes()))


def wait(seconds: float) -> None:
    """QTest.qWait polls, which would count as the window's own work."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def is_done(window: Window) -> bool:
    """Once the text is rewritten, a sentence is opened for its alternatives."""
    rewriting = window.review.rewriting
    if rewriting.phase is not Phase.IDLE or not window.live.is_idle:
        return False
    if rewriting.review and not rewriting.review.sentence:
        window.commands.review.next.trigger()
    return not window.review.view.sentence_jobs.is_finding_more


def window_load(folder: Path) -> None:
    use_model("best")
    application = QApplication(["inkshift"])
    with closing(Worker(real_engine)) as worker, closing(Worker(real_engine)) as scoring_worker:
        window = build_window(worker, scoring_worker)
        window.show()
        window.files.open(write_document(folder, 200))
        window.commands.rewrite_document.trigger()
        peak: list[int] = []
        while not is_done(window):
            wait(0.05)
            peak = max(peak, [process.memory_info().rss for process in processes()], key=sum)
            if problem := trouble(window):
                raise InkshiftError(problem)
        parts = " + ".join(f"{each / 1e9:.2f}" for each in sorted(peak, reverse=True))
        print(f"peak resident memory of all processes: {parts} = {sum(peak) / 1e9:.2f} GB")
        wait(_SETTLING_SECONDS)
        before = cpu_seconds()
        wait(_IDLE_SECONDS)
        print(f"CPU time in {_IDLE_SECONDS} idle seconds: {cpu_seconds() - before:.2f} s")
        window.close()
    application.shutdown()


def document_growth(folder: Path) -> None:
    seconds = []
    for words in (500, 5_000):
        path = write_document(folder, words)
        command = [sys.executable, "-m", "assistant", "rewrite", str(path), "--model", "quick"]
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        seconds.append(time.perf_counter() - started)
        print(f"{len(path.read_text('utf-8').split()):,} words: {seconds[-1]:.1f} s", flush=True)
    print(f"ratio: {seconds[1] / seconds[0]:.1f}")


def main() -> None:
    figures = {"window": window_load, "document": document_growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=figures)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INKSHIFT_HOME"] = folder
        figures[arguments.figure](Path(folder))


if __name__ == "__main__":
    main()
