"""The window's handle on the worker process: a queue of jobs whose replies it collects."""

import atexit
import multiprocessing
import threading
import time
from collections import deque
from queue import Empty, SimpleQueue

from assistant.workers.messages import (
    Cancel,
    Crashed,
    EngineFactory,
    Outcome,
    Reply,
    Request,
    Stopped,
)
from assistant.workers.server import Service, kill_descendants, serve

_POLL_SECONDS = 0.05
_SIGKILL = 9


class Job:
    """One request. Its replies end with exactly one outcome. No method blocks."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.cancelled = False
        self._ended = False
        self._replies: deque[Reply] = deque()
        self._lock = threading.Lock()

    def take(self, most: int = 100) -> list[Reply]:
        """Replies that have come since the last call, oldest first."""
        with self._lock:
            replies = [self._replies.popleft() for _ in range(min(most, len(self._replies)))]
            self._ended = self._ended or any(isinstance(reply, Outcome) for reply in replies)
        return replies

    def cancel(self) -> None:
        """The next and last reply is `Stopped`, however long the process takes to notice."""
        with self._lock:
            if not self._ended:
                self.cancelled = True
                self._replies = deque([Stopped()])

    def deliver(self, reply: Reply) -> None:
        with self._lock:
            if not self.cancelled:
                self._replies.append(reply)


class Worker:
    """Runs jobs in order in a process that starts on first use, and again after a crash.

    `make_engine` is pickled, and called in that process. A cancelled job that has not stopped
    after `patience_seconds` is taken to be stuck, and the process is replaced. After
    `rest_seconds` without a job the process ends, which gives back the memory of its models.
    """

    def __init__(
        self,
        make_engine: EngineFactory | Service,
        patience_seconds: float = 30,
        rest_seconds: float | None = None,
    ) -> None:
        self._make_engine = make_engine
        self._patience_seconds = patience_seconds
        self._rest_seconds = rest_seconds
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._process: WorkerProcess | None = None
        self._closing = threading.Event()
        # Pipes block when full, so only this thread touches them.
        self._thread = threading.Thread(target=self._work, name="inkshift-jobs", daemon=True)
        self._thread.start()
        # Python waits at exit for processes that are not daemons.
        atexit.register(self.close)

    def another(self) -> "Worker":
        """With a process of its own, for long work that other jobs must not wait behind."""
        return Worker(self._make_engine, self._patience_seconds)

    def submit(self, request: Request) -> Job:
        job = Job(request)
        self._jobs.put(job)
        return job

    def close(self) -> None:
        """Stops every job and ends the process."""
        atexit.unregister(self.close)
        self._closing.set()
        self._jobs.put(None)
        while self._thread.is_alive():
            if process := self._process:
                process.kill()
            self._thread.join(_POLL_SECONDS)

    def _work(self) -> None:
        while job := self._next_job():
            if job.cancelled or self._closing.is_set():
                job.deliver(Stopped())
            else:
                job.deliver(self._run(job))
        self._discard_process()

    def _next_job(self) -> Job | None:
        try:
            return self._jobs.get(timeout=self._rest_seconds)
        except Empty:
            self._discard_process()
        return self._jobs.get()

    def _run(self, job: Job) -> Outcome:
        if self._process and not self._process.is_alive():
            self._discard_process()
        try:
            process = self._process = self._process or WorkerProcess(self._make_engine)
        except OSError as error:
            return Crashed(f"the models' process could not start: {error.strerror or error}")
        try:
            return self._relay(job, process)
        except (EOFError, OSError):
            exit_code = self._discard_process()
            return Stopped() if self._closing.is_set() else Crashed(_explain(exit_code))

    def _relay(self, job: Job, process: "WorkerProcess") -> Outcome:
        process.send(job.request)
        deadline = None
        while deadline is None or time.monotonic() < deadline:
            if job.cancelled and deadline is None:
                process.send(Cancel())
                deadline = time.monotonic() + self._patience_seconds
            reply = process.receive(_POLL_SECONDS)
            if isinstance(reply, Outcome):
                return reply
            if reply is not None:
                job.deliver(reply)
        self._discard_process()
        return Stopped()

    def _discard_process(self) -> int | None:
        process, self._process = self._process, None
        return process.close() if process else None


def _explain(exit_code: int | None) -> str:
    if exit_code == -_SIGKILL:
        return "the models' process was killed, perhaps for lack of memory"
    return f"the models' process ended unexpectedly (exit code {exit_code})"


class WorkerProcess:
    """The process and its pipes. Once it has died, they raise OSError or EOFError."""

    def __init__(self, make_engine: EngineFactory | Service) -> None:
        # A fork would copy Qt's threads and locks in whatever state they are in.
        context = multiprocessing.get_context("spawn")
        their_requests, self._requests = context.Pipe(duplex=False)
        self._replies, their_replies = context.Pipe(duplex=False)
        # Not a daemon, because a daemon may not start the child that installs models.
        self._process = context.Process(
            target=serve, args=(make_engine, their_requests, their_replies), name="inkshift-worker"
        )
        # Each end must have one owner, or neither side would see the other go.
        with their_requests, their_replies:
            self._process.start()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def send(self, message: Request | Cancel) -> None:
        self._requests.send(message)

    def receive(self, wait_seconds: float) -> Reply | None:
        # A child of the worker may hold the pipe open after the worker's death.
        alive = self.is_alive()
        if self._replies.poll(wait_seconds):
            reply: Reply = self._replies.recv()
            return reply
        if not alive:
            raise EOFError
        return None

    def kill(self) -> None:
        """Safe from any thread, and frees one that is blocked in `send`."""
        if self.is_alive() and self._process.pid is not None:
            kill_descendants(self._process.pid)
            self._process.kill()

    def close(self) -> int | None:
        """Ends the process and gives its exit code, which is minus the signal that killed it."""
        self.kill()
        self._process.join()
        self._requests.close()
        self._replies.close()
        return self._process.exitcode
