"""TensorFlow's process, seen from outside.

It is a new interpreter and not one of multiprocessing's, since those import the parent's main
module, and with it any torch that a script imports.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from assistant.errors import ModelError

TITLE = "the Universal Sentence Encoder"
INSTALL = "run `pip install 'inkshift[use]'`, or in a clone `python run.py models download use`"

_PROGRAM = Path(__file__).with_name("program.py")
_LONGEST_CAUSE = 200  # characters


class FailureError(Exception):
    """The message is the cause alone. The process is of no more use."""


def has_extra() -> bool:
    return all(find_spec(name) for name in ("tensorflow", "tensorflow_hub"))


def require_extra() -> None:
    if not has_extra():
        raise ModelError(f"{TITLE} needs TensorFlow; {INSTALL}")


class TensorFlowProcess:
    """Ends when it is closed or forgotten, or when this process ends."""

    def __init__(self, handle: str, downloads: Path | None = None) -> None:
        require_extra()
        # The GPU is left to torch: TensorFlow would take all of its memory.
        variables = {"CUDA_VISIBLE_DEVICES": "-1", "TFHUB_MODEL_LOAD_FORMAT": "COMPRESSED"}
        if downloads:
            variables["TFHUB_CACHE_DIR"] = str(downloads)
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(_PROGRAM), handle],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | variables,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        self._requests = self._process.stdin
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self.close = weakref.finalize(self, _end, self._process, self._requests)
        pipe = self._process.stdout
        threading.Thread(target=_listen, args=(pipe, self._replies), daemon=True).start()

    def send(self, texts: list[str]) -> None:
        with suppress(OSError):  # `receive` will say how it died.
            self._requests.write(f"{json.dumps(texts)}\n".encode())
            self._requests.flush()

    def receive(self, wait_seconds: float | None = None) -> dict[str, Any]:
        """Empty if the time ran out."""
        try:
            line = self._replies.get(timeout=wait_seconds)
        except Empty:
            return {}
        if not line.endswith(b"\n"):
            raise FailureError(_death(self._process.wait()))
        reply: dict[str, Any] = json.loads(line)
        if "error" in reply:
            raise FailureError(reply["error"][:_LONGEST_CAUSE])
        return reply


def _listen(pipe: IO[bytes], replies: "SimpleQueue[bytes]") -> None:
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


def _end(process: "subprocess.Popen[bytes]", requests: IO[bytes]) -> None:
    process.kill()
    with suppress(OSError):
        requests.close()
    process.wait()


def _death(code: int) -> str:
    if code == -9:  # as the system ends a process for want of memory
        return "TensorFlow ran out of memory or was killed"
    return f"TensorFlow crashed ({signal.strsignal(-code) if code < 0 else f'exit code {code}'})"
