"""The inside of the worker process: runs one request at a time, and sends its replies."""

import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NoReturn

import psutil

from assistant.errors import InkshiftError
from assistant.models.gpu import is_lack_of_memory
from assistant.models.heap import returning_freed_memory
from assistant.workers.answers import answerer
from assistant.workers.messages import (
    Cancel,
    EngineFactory,
    Failed,
    Finished,
    Outcome,
    Reply,
    Request,
    Steps,
    Stopped,
)
from assistant.workers.priority import lower_priority

if TYPE_CHECKING:
    from assistant.workers.engine import WorkerEngine


_Inbox = SimpleQueue[tuple[Request, threading.Event]]


@dataclass(frozen=True)
class Service:
    """Answers requests in place of the engine, at normal priority, as dictation needs.

    `make` is called in the worker process, and returns the function that answers.
    """

    make: Callable[[], Callable[[Request], Steps]]


def real_engine() -> "WorkerEngine":
    # Imported on call, so that the window can name this function without loading the engine.
    from assistant.workers.engine import WorkerEngine

    return WorkerEngine()


def serve(
    make_engine: EngineFactory | Service, requests: Connection, replies: Connection
) -> NoReturn:
    # Ctrl+C in a terminal reaches the whole process group, and is for the window to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: _Inbox = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def send(reply: Reply) -> None:
        try:
            replies.send(reply)
        except OSError:
            _exit()

    if isinstance(make_engine, Service):
        answer = make_engine.make()
    else:
        lower_priority()
        answer = answerer(make_engine)
    while True:
        request, cancelled = inbox.get()
        with nullcontext() if isinstance(make_engine, Service) else returning_freed_memory():
            send(_run(answer(request), cancelled, send))


def kill_descendants(pid: int) -> None:
    """A download runs in a child of the worker, and must not outlive it."""
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def _listen(requests: Connection, inbox: _Inbox) -> NoReturn:
    """Has a thread of its own, to see the pipe close however the window ends, even mid-request."""
    cancelled = threading.Event()
    with suppress(EOFError, OSError):
        while True:
            message = requests.recv()
            if isinstance(message, Cancel):
                cancelled.set()
            else:
                cancelled = threading.Event()
                inbox.put((message, cancelled))
    _exit()


def _exit() -> NoReturn:
    kill_descendants(os.getpid())
    os._exit(0)


def _run(steps: Steps, cancelled: threading.Event, send: Callable[[Reply], None]) -> Outcome:
    try:
        with closing(steps):
            for step in steps:
                if cancelled.is_set():
                    return Stopped()
                if step is not None:
                    send(step)
    except InkshiftError as error:
        return Failed(str(error))
    except Exception as error:
        if is_lack_of_memory(error):
            return Failed("there is not enough memory; close other programs or use the quick model")
        # An unforeseen error's message may quote the user's text, so only its place is told.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        return Failed(f"unexpected {type(error).__name__} in {place}")
    return Finished()
