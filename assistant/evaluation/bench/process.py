"""One system in a spawned process, so that its peak memory and its caches are its own."""

import multiprocessing
import os
import pkgutil
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from assistant.errors import InkshiftError, ModelError
from assistant.evaluation.bench.system import Setup, System, Task
from assistant.models.converting import send_output_to

_IDLE_CHECK = 0.05  # seconds over which a process must be still
_IDLE = 0.05  # of one core
_TIME_TO_IDLE = 10.0  # seconds
_LONGEST_CAUSE = 300  # characters


@dataclass(frozen=True)
class Timing:
    texts: list[str]
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the process so far, loading included


class SystemProcess:
    """Runs one system. It replies only once it is idle, so that it cannot slow the next."""

    def __init__(self, name: str, kind: str, setup: Setup, folder: Path) -> None:
        """`kind` is the dotted path of a `System`, and `folder` is made for its files."""
        folder.mkdir()
        self._name, self._log = name, folder / "output.log"
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(kind, setup, self._log, theirs))
        with theirs:
            self._process.start()

    def loaded(self) -> str:
        """Waits for the system, and gives its build. Call it once, before `ask`."""
        return str(self._receive())

    def ask(self, task: Task) -> Timing:
        with suppress(OSError):  # If it has died, receiving tells that.
            self._pipe.send(task)
        timing: Timing = self._receive()
        return timing

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self) -> Any:
        try:
            reply = self._pipe.recv()
        except (EOFError, OSError):
            cause = "its process crashed or ran out of memory"
            with suppress(OSError, IndexError):
                cause += f" ({self._log.read_text('utf-8', 'replace').splitlines()[-1]})"
            reply = ModelError(cause)
        if isinstance(reply, InkshiftError):
            raise ModelError(f"cannot time {self._name}: {str(reply)[:_LONGEST_CAUSE]}")
        return reply


def _serve(kind: str, setup: Setup, log: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends this process.
    send_output_to(log)
    # An empty home, so that the user's choices and learned adapters play no part.
    os.environ.update(INKSHIFT_HOME=str(log.parent), HF_HUB_OFFLINE="1")
    if moved := os.environ.get("INKSHIFT_MODELS"):
        os.environ["INKSHIFT_MODELS"] = str(Path(moved).expanduser().absolute())
    try:
        make = pkgutil.resolve_name(kind)
        os.chdir(log.parent)
        system: System = make(setup)
        reply: str | Timing = system.build
        while True:
            _wait_until_idle()
            pipe.send(reply)
            reply = _timed(system, pipe.recv())
    except Exception as error:  # The peers' exceptions share no narrower base.
        with suppress(OSError):
            pipe.send(ModelError(" ".join(str(error).split()) or type(error).__name__))
    os._exit(1)  # A library's threads could keep the process alive after its parent.


def _timed(system: System, task: Task) -> Timing:
    system.prepare()
    start, cpu_start = time.perf_counter(), time.process_time()
    texts = system.answer(task)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    system.verify(task)
    return Timing(texts, seconds, cpu_seconds, peak_bytes())


def _wait_until_idle() -> None:
    """Thread pools spin for a while after their work, and would slow the next system."""
    deadline = time.monotonic() + _TIME_TO_IDLE
    while time.monotonic() < deadline:
        before = time.process_time()
        time.sleep(_IDLE_CHECK)
        if time.process_time() - before < _IDLE * _IDLE_CHECK:
            return
    raise ModelError("it goes on using the CPU while idle, which would slow the others")


def peak_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    if sys.platform == "linux":  # Its `getrusage` would start from the parent's peak.
        status = Path("/proc/self/status").read_text("utf-8", "replace")
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
