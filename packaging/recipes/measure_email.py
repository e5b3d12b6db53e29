"""Time the window from Rewrite to the whole result, for two e-mails of 120 words.

The first is pasted into a new window, and the second once the model is loaded. With `--checkout`,
the window is that of another version of Inkshift, so this uses only what every version has.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

_FIRST = """Hi Dana,

sorry i didnt get back to u sooner, its been a crazy week here. we finally got the new quote \
from the printers and its $3,450, which is way more than we thought. i reckon we can get it down \
a bit if we drop the glossy cover. can u ask Miguel whether thats ok with the client?

also the venue called and said the big room isnt free on 14 May anymore. they've offered us the \
16th instead but i dont wanna say yes till ive heard from everyone. lemme know by thursday if \
that works for your team. oh and thanks loads for sorting out the slides, they looked great and \
everybody loved them.

Cheers,
Robin
"""
_SECOND = """Hi Omar,

just a little heads up that the new laptops still havent turned up. the supplier keeps saying \
theyre on the way but tbh im not holding my breath. we've got 6 people starting on 3 June and \
nothing for them to work on. could u dig out some of the old ones from the basement just in \
case?

btw i had a quick look at your first draft of the handbook and its pretty good. the bit about \
expenses is kinda confusing tho, so maybe run it past Helen first. im off tomorrow but ill be \
around all day monday if u wanna chat. thanks again for covering for me last week, i owe u one.

Best,
Jo
"""
_POLL_MILLISECONDS = 50


def cpu_seconds() -> float:
    processes = psutil.Process(), *psutil.Process().children(recursive=True)
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


def rewrite(window: Any, name: str, mail: str, pause_seconds: float) -> Iterator[None]:
    rewriting, due = window.review.rewriting, time.perf_counter() + pause_seconds
    window.review.clear()
    window.editor.setPlainText(mail)
    while time.perf_counter() < due:
        yield
    started, cpu = time.perf_counter(), cpu_seconds()
    window.commands.rewrite_document.trigger()
    while rewriting.phase.name in ("CHECKING", "REWRITING"):
        yield
    if type(rewriting.outcome).__name__ != "Finished":
        raise RuntimeError(rewriting.outcome or "run `inkshift models download` first")
    seconds, cpu = time.perf_counter() - started, cpu_seconds() - cpu
    print(f"{name}, {len(mail.split())} words: {seconds:.1f} s, {cpu:.1f} s of CPU", flush=True)


def measure(pause_seconds: float) -> bool:
    # Imported on call, once the path leads to the version that is to be measured.
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    import ui.application
    from ui.window import Window

    print(Path(ui.application.__file__).parents[1])
    application, has_finished = QApplication(["inkshift"]), False

    def session() -> Iterator[None]:
        nonlocal has_finished
        (window,) = (each for each in application.topLevelWidgets() if isinstance(each, Window))
        try:
            yield from rewrite(window, f"{pause_seconds:g} s after pasting", _FIRST, pause_seconds)
            yield from rewrite(window, "with the model loaded", _SECOND, 0)
            has_finished = True
        finally:
            window.review.clear()
            window.editor.document().setModified(False)
            window.close()

    steps, hands = session(), QTimer(interval=_POLL_MILLISECONDS)
    hands.timeout.connect(lambda: next(steps, None))
    hands.start()
    ui.application.run(None)
    return has_finished


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, help="the folder of another version")
    parser.add_argument("--models", type=Path, help="that version's own models folder")
    parser.add_argument("--pause", type=float, default=5, help="seconds from paste to Rewrite")
    arguments = parser.parse_args()
    if arguments.checkout and not arguments.models:
        parser.error("--checkout needs --models, or that version would replace this one's models")
    if arguments.checkout:
        sys.path.insert(0, str(arguments.checkout.resolve()))  # The workers inherit it.
    if arguments.models:
        os.environ["INKSHIFT_MODELS"] = str(arguments.models.resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INKSHIFT_HOME"] = folder
        return 0 if measure(arguments.pause) else 1


if __name__ == "__main__":
    sys.exit(main())
