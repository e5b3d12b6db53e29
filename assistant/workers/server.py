"""The inside of the worker process: runs one request at a time on an engine."""

import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NoReturn

import psutil

from assistant.errors import InkshiftError
from assistant.workers.engine_protocol import Engine, EngineFactory
from assistant.workers.learning_messages import LearningRequest
from assistant.workers.messages import (
    Cancel,
    Check,
    Download,
    Failed,
    Finished,
    Install,
    InstallModel,
    ListModels,
    Outcome,
    Prepare,
    Rate,
    Rated,
    Recheck,
    RemoveModel,
    Reply,
    Request,
    Rewrite,
    Score,
    Stopped,
)
from assistant.workers.preparing import prepare
from assistant.workers.priority import lower_priority
from assistant.workers.speech_messages import Polish
from assistant.workers.style_messages import StyleRequest

if TYPE_CHECKING:
    from assistant.workers.scoring import Scoring


_Inbox = SimpleQueue[tuple[Request, threading.Event]]
_Steps = Generator[Reply | None, None, None]  # None is only a chance to stop


@dataclass(frozen=True)
class Service:
    """Takes the engine's place in a process for work that is waited on, which keeps its priority.

    `make` is called in that process, and gives what answers its requests.
    """

    make: Callable[[], Callable[[Request], _Steps]]


def real_engine() -> Engine:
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
        while True:
            request, cancelled = inbox.get()
            send(_run(answer(request), cancelled, send))

    lower_priority()
    engine = cache(make_engine)
    scoring = cache(lambda: _scoring(engine()))
    while True:
        request, cancelled = inbox.get()
        send(_run(_steps(engine, scoring, request), cancelled, send))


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


def _scoring(engine: Engine) -> "Scoring":
    # Imported on call, so that the window's process never loads the sentence splitter.
    from assistant.workers.scoring import Scoring

    return Scoring(engine.formality)


def _polish(engine: Engine, request: Polish) -> _Steps:
    # Imported on call, as the scoring is.
    from assistant.styles.pool import styles
    from assistant.workers.dictation.polishing import polish

    usable = [name for name, style in styles().items() if request.options.model in style.bases]
    yield from polish(request.text, request.options, engine.rewrite, usable)


def _steps(engine: EngineFactory, scoring: Callable[[], "Scoring"], request: Request) -> _Steps:
    match request:
        case Check(options):
            if plan := engine().plan(options):
                yield Download(plan.description, plan.download_bytes)
        case Install(options):
            yield from engine().install(options)
        case Rewrite(text, options, within, with_left_alone):
            yield from engine().left_alone(text, options) if with_left_alone else ()
            yield from engine().rewrite(text, options, within)
        case Recheck(source, text, options):
            yield engine().recheck(source, text, options)
        case Prepare():
            yield from prepare(engine(), request)
        case Polish():
            yield from _polish(engine(), request)
        case Score():
            yield from scoring().score(request)
        case Rate(texts):
            yield from (Rated(text, scoring().formality(text)) for text in texts)
        case ListModels(options):
            yield from engine().list_models(options)
        case InstallModel(name, options):
            yield from engine().install_model(name, options)
        case RemoveModel(name):
            yield from engine().remove_model(name)
        case _ if isinstance(request, StyleRequest):
            from assistant.workers.styling import answer  # on call, as the scoring is

            yield from answer(engine, request)
        case _ if isinstance(request, LearningRequest):
            from assistant.workers import learning  # on call, as the scoring is

            yield from learning.answer(engine, request)


def _run(steps: _Steps, cancelled: threading.Event, send: Callable[[Reply], None]) -> Outcome:
    try:
        with closing(steps):
            for step in steps:
                if cancelled.is_set():
                    return Stopped()
                if step is not None:
                    send(step)
    except InkshiftError as error:
        return Failed(str(error))
    except MemoryError:
        return Failed("there is not enough memory; close other programs or use the quick model")
    except Exception as error:
        # An unforeseen error's message may quote the user's text, so only its place is told.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        return Failed(f"unexpected {type(error).__name__} in {place}")
    return Finished()
