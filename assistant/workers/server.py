"""The inside of the worker process: runs one request at a time on an engine."""

import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, NoReturn, Protocol

import psutil

from assistant.creation.reports import Report
from assistant.dictation.messages import Polish
from assistant.errors import InkshiftError
from assistant.learning.reports import Report as LearningReport
from assistant.models.listing import Listing
from assistant.options import Options
from assistant.results import Progress, SegmentResult
from assistant.twist.pool_map import PoolMap
from assistant.worker.learning_messages import LearningRequest
from assistant.worker.messages import (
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
    RemoveModel,
    Reply,
    Request,
    Rewrite,
    Score,
    Stopped,
)
from assistant.worker.preparing import prepare
from assistant.worker.priority import give_way
from assistant.worker.style_messages import StyleRequest

if TYPE_CHECKING:
    from assistant.creation.project import Project
    from assistant.learning.course import Course
    from assistant.worker.scoring import Scoring


class Plan(Protocol):
    """False when there is nothing to install."""

    @property
    def description(self) -> str: ...

    @property
    def download_bytes(self) -> int: ...


class Engine(Protocol):
    def plan(self, options: Options) -> Plan: ...

    def install(self, options: Options) -> Iterator[Progress]: ...

    def has_loaded(self, options: Options) -> bool: ...

    def rewrite(
        self, text: str, options: Options, within: tuple[int, int] | None = None
    ) -> Iterator[Progress | SegmentResult]: ...

    @property
    def formality(self) -> Callable[[str], float]: ...

    def list_models(self, options: Options) -> Iterator[Listing]: ...

    def install_model(self, name: str, options: Options) -> Iterator[Progress]: ...

    def remove_model(self, name: str) -> Iterator[Progress]: ...

    def pool_map(self, options: Options) -> PoolMap: ...

    def plan_style(self, project: "Project") -> Plan: ...

    def install_for_style(self, project: "Project") -> Iterator[Progress]: ...

    def make_style(self, project: "Project") -> Iterator[Report]: ...

    def plan_tuning(self, course: "Course") -> Plan: ...

    def install_for_tuning(self, course: "Course") -> Iterator[Progress]: ...

    def tune(self, course: "Course") -> Iterator[LearningReport]: ...


EngineFactory = Callable[[], Engine]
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
    from assistant.worker.engine import WorkerEngine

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

    give_way()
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
    from assistant.worker.scoring import Scoring

    return Scoring(engine.formality)


def _polish(engine: Engine, request: Polish) -> _Steps:
    # Imported on call, as the scoring is.
    from assistant.dictation.polishing import polish
    from assistant.styles.pool import styles

    usable = [name for name, style in styles().items() if request.options.model in style.bases]
    yield from polish(request.text, request.options, engine.rewrite, usable)


def _steps(engine: EngineFactory, scoring: Callable[[], "Scoring"], request: Request) -> _Steps:
    match request:
        case Check(options):
            if plan := engine().plan(options):
                yield Download(plan.description, plan.download_bytes)
        case Install(options):
            yield from engine().install(options)
        case Rewrite(text, options, within):
            yield from engine().rewrite(text, options, within)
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
            from assistant.worker.styling import answer  # on call, as the scoring is

            yield from answer(engine, request)
        case _ if isinstance(request, LearningRequest):
            from assistant.worker import learning  # on call, as the scoring is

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
