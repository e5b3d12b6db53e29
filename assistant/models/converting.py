"""Runs a model's converter in a child process.

That keeps torch out of the caller, returns the converter's memory, and lets a cancel kill it.
The child is spawned, so a script that installs models needs a `__main__` guard.
"""

import errno
import multiprocessing
import os
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path

from assistant.errors import InkshiftError, ModelError, StorageError
from assistant.models.disk import free_space
from assistant.models.files import digest
from assistant.models.manifest import Conversion, File, Model
from assistant.results import Progress
from assistant.work import TICK, Work

_NEARLY_FULL = 10_000_000  # bytes free
_LONGEST_CAUSE = 200  # characters
_TIME_TO_EXIT = 10  # seconds
_KILLED = -9  # the exit code of a process that the system ends for want of memory


def convert(model: Model, source: Path, target: Path, log: Path) -> Work[list[File]]:
    """Fill the empty folder `target`, and return its files. `log` is kept after a failure."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(
        target=_run, args=(model.conversion, source, target, log, sender), daemon=True
    )
    with receiver, sender:
        child.start()
        try:
            yield Progress(f"Converting {model.name}")
            while not wait([child.sentinel, receiver], TICK):
                yield Progress(f"Converting {model.name}")
            # An empty cause means success. There is none at all if the child died.
            cause: str | None = receiver.recv() if receiver.poll() else None
            child.join(
                _TIME_TO_EXIT
            )  # Killed now, it would leave its libraries' semaphores behind.
        finally:
            child.kill()
            child.join()
            exit_code = child.exitcode
            child.close()

    paths = sorted(path for path in target.rglob("*") if path.is_file())
    if cause is None:
        cause = "it ran out of memory or was killed" if exit_code == _KILLED else "it crashed"
    elif not cause and not paths:
        cause = "the converter wrote nothing"
    if cause:
        raise _failure(model, cause, target, log)
    log.unlink(missing_ok=True)

    files = []
    for path in paths:
        sha256 = yield from digest(path, f"Converting {model.name}")
        if sha256 is None:
            raise StorageError(f"cannot read back {path}")
        files.append(File(path.relative_to(target).as_posix(), path.stat().st_size, sha256))
    return files


def send_output_to(log: Path) -> None:
    """For a child process: whatever Python or a native library prints from now on goes to `log`."""
    output = log.open("w", encoding="utf-8", errors="replace", buffering=1)
    for descriptor in (1, 2):
        os.dup2(output.fileno(), descriptor)
    # On a Windows console, Python's own streams fail once their descriptors lead to a file.
    sys.stdout = sys.stderr = output


def _failure(model: Model, cause: str, target: Path, log: Path) -> InkshiftError:
    # Libraries word a full disk in many ways, some of which do not mention it.
    if os.strerror(errno.ENOSPC) in cause or free_space(target) < _NEARLY_FULL:
        return StorageError(
            f"cannot convert the model {model.name!r}: the disk that holds {target.parent} is "
            "full; make room, or set INKSHIFT_MODELS to another folder"
        )
    return ModelError(
        f"cannot convert the model {model.name!r}: {cause[:_LONGEST_CAUSE]} (details in {log})"
    )


def _run(conversion: Conversion, source: Path, target: Path, log: Path, sender: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.update(HF_HUB_OFFLINE="1", ORT_DISABLE_TELEMETRY="1")
    try:
        send_output_to(log)
        module, _, name = conversion.function.rpartition(".")
        getattr(import_module(module), name)(source, target, **conversion.arguments)
        for path in target.rglob("*"):
            if path.is_file():
                with suppress(PermissionError), path.open("ab") as file:
                    os.fsync(file.fileno())
    except Exception as error:
        with suppress(OSError), log.open("a", encoding="utf-8") as text:
            traceback.print_exc(file=text)
        sender.send(" ".join(str(error).split())[:2000] or type(error).__name__)
    else:
        sender.send("")


def _end_with_parent() -> None:
    """A parent that is killed outright gets no chance to kill its child."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
