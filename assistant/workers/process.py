"""One spawned worker process and its pipes, seen from outside."""

import multiprocessing

from assistant.workers.engine_protocol import EngineFactory
from assistant.workers.messages import Cancel, Reply, Request
from assistant.workers.server import Service, kill_descendants, serve


class WorkerProcess:
    """`send` and `receive` raise OSError or EOFError once the process has died."""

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
