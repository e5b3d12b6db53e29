"""The only code in Inkshift that uses the network, but for the optional encoder's download.

huggingface_hub's downloader starts afresh after an interruption, cannot be cancelled even while it
waits, and reports the installed libraries in its user agent. So this speaks HTTP itself, and sends
no token.
"""

import math
import os
import queue
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import ModelError
from assistant.models.added import is_backbone
from assistant.models.disk import file_size
from assistant.models.files import digest
from assistant.models.hub import Hub
from assistant.models.manifest import File, Model
from assistant.results import Progress
from assistant.work import TICK, Work

_FRUITLESS_TRIES = 4
_BUSY_TRIES = 6
_BUSY_PAUSES = 10  # retry pauses, doubled at each try: in all, the Hub's window of five minutes
_LONGEST_WAIT = 15 * 60  # seconds that a busy server may ask for
_LONGEST_SILENT_WAIT = 30  # seconds, where there is no progress to show


class _TransferError(Exception):
    """The message says why, in words that follow "cannot download it:"."""

    when = "later"  # it is worth trying again


class _UnreachableError(_TransferError):
    when = "when online"


class _RefusedError(_TransferError):
    """Trying again will not help."""


class _UntrustedError(_RefusedError):
    when = "with SSL_CERT_FILE naming your network's certificate"


class _BusyError(_TransferError):
    """The server asks for fewer requests. `seconds` is how long to wait, if it says."""

    def __init__(self, host: str, seconds: float | None) -> None:
        super().__init__(f"{host} is limiting downloads for now")
        self.seconds = seconds
        if seconds and seconds > 60:
            self.when = f"in {math.ceil(min(seconds, 1e6) / 60)} minutes"


@dataclass(frozen=True)
class _Answer:
    status: int
    content_range: str
    wait: float | None  # seconds


def require_reachable(hub: Hub, model: Model, file: File) -> None:
    try:
        with closing(_request(hub, "HEAD", hub.url(model, file), offset=0)) as events:
            _check_status(hub, next(event for event in events if isinstance(event, _Answer)))
    except (_UnreachableError, _RefusedError) as error:
        raise _failure(model, error) from error
    except _TransferError:
        pass  # The Hub is there, and the download will try more than once.


def fetch(hub: Hub, url: str, repository: str, most: int) -> bytes:
    """A small file or a listing of `repository`, of at most `most` bytes."""
    try:
        try:
            return _read(hub, url, most)
        except _BusyError as error:
            if error.seconds is None or error.seconds > _LONGEST_SILENT_WAIT:
                raise
            time.sleep(error.seconds)
            return _read(hub, url, most)
    except _TransferError as error:
        is_final = type(error) is _RefusedError
        again = "" if is_final else f"try again {error.when}; "
        raise ModelError(
            f"cannot download {repository}: {error}; {again}"
            "a folder that holds the model will also do"
        ) from error


def _read(hub: Hub, url: str, most: int) -> bytes:
    content = bytearray()
    with closing(_request(hub, "GET", url, offset=0)) as events:
        for event in events:
            if not isinstance(event, _Answer):
                content += event
            elif event.status in (401, 403, 404):
                raise _RefusedError(f"{hub.host} has no such model, or not without a login")
            else:
                _check_status(hub, event)
            if len(content) > most:
                raise _RefusedError(f"{hub.host} sent a file that is too large")
    return bytes(content)


def download(hub: Hub, model: Model, file: File, part: Path, start: Progress) -> Work[None]:
    """Complete `part`, which may hold the beginning already, and check its hash.

    Reports are `start`, advanced by the bytes held.
    """
    part.parent.mkdir(parents=True, exist_ok=True)
    # What was held before may itself be wrong, so a resumed download gets a second chance.
    for _ in range(2 if file_size(part) else 1):
        yield from _complete(hub, model, file, part, start)
        if (yield from digest(part, f"Checking {model.name}")) == file.sha256:
            return
        part.unlink(missing_ok=True)
    raise _failure(model, _TransferError(f"{file.name} from {hub.host} has the wrong checksum"))


def _complete(hub: Hub, model: Model, file: File, part: Path, start: Progress) -> Work[None]:
    furthest, tries, reached = file_size(part), 0, False
    while file_size(part) < file.size:
        try:
            with closing(_append(hub, hub.url(model, file), part, file.size)) as sizes:
                for size in sizes:
                    yield replace(start, done=start.done + size)
        except _TransferError as error:
            reached = reached or not isinstance(error, _UnreachableError)
            tries = 0 if file_size(part) > furthest else tries + 1
            furthest = max(furthest, file_size(part))
            pause = _pause_after(error, tries, hub)
            if pause is None or not reached:
                raise _failure(model, error) from error
            waiting = replace(start, done=start.done + file_size(part))
            if isinstance(error, _BusyError):
                waiting = replace(waiting, activity=f"Waiting, since {error}")
            due = time.monotonic() + pause
            while time.monotonic() < due:
                yield waiting
                time.sleep(min(TICK, pause))


def _pause_after(error: _TransferError, tries: int, hub: Hub) -> float | None:
    """In seconds, after so many tries in a row that brought nothing. None means giving up."""
    if isinstance(error, _BusyError):
        pause = error.seconds or hub.retry_pause * _BUSY_PAUSES * 2.0 ** (tries - 1)
        return pause if tries < _BUSY_TRIES and pause <= _LONGEST_WAIT else None
    if isinstance(error, _RefusedError) or tries >= _FRUITLESS_TRIES:
        return None
    return tries * hub.retry_pause


def _append(hub: Hub, url: str, part: Path, size: int) -> Generator[int, None, None]:
    """Add what one request brings. Yields the size of `part`."""
    held = file_size(part)
    with part.open("ab") as output, closing(_request(hub, "GET", url, held)) as events:
        for event in events:
            if isinstance(event, _Answer):
                _check_status(hub, event)
                if not event.content_range.startswith(f"bytes {held}-"):
                    held = output.truncate(0)
                    if event.status != 200:
                        raise _TransferError(f"{hub.host} sent the wrong part of a file")
            elif event:
                held += output.write(event)
            if held > size:
                break
            yield held
        output.flush()
        os.fsync(output.fileno())
    if held < size:
        raise _TransferError(f"the connection to {hub.host} keeps breaking off")


def _check_status(hub: Hub, answer: _Answer) -> None:
    if answer.status == 429 or (answer.status == 503 and answer.wait is not None):
        raise _BusyError(hub.host, answer.wait)
    # 416 refuses the range, which `_append` mends by starting over.
    if answer.status not in (200, 206, 416):
        passing = answer.status == 408 or answer.status >= 500
        kind = _TransferError if passing else _RefusedError
        raise kind(f"{hub.host} answered with HTTP status {answer.status}")


def _request(
    hub: Hub, method: str, url: str, offset: int
) -> Generator[_Answer | bytes, None, None]:
    """The answer and then its body, with empty bytes for each tick of silence.

    A thread does the waiting, since neither a name look-up nor a read can be interrupted. It
    touches no file, so after a cancel it is left to end by itself.
    """
    if hub.offline:
        raise _UnreachableError("HF_HUB_OFFLINE is set")
    import httpx2  # slow to import, and most runs download nothing

    from assistant.models.connection import SystemTransport, seconds_to_wait

    events: queue.Queue[_Answer | bytes | Exception | None] = queue.Queue(maxsize=64)
    connected, abandoned = threading.Event(), threading.Event()
    headers = {"User-Agent": "inkshift", "Accept-Encoding": "identity"}
    if offset:
        headers["Range"] = f"bytes={offset}-"

    def post(event: _Answer | bytes | Exception | None) -> bool:
        while not abandoned.is_set():
            with suppress(queue.Full):
                events.put(event, timeout=TICK)
                return True
        return False

    def trace(step: str, _details: object) -> None:
        if step.endswith("connect_tcp.complete"):
            connected.set()

    def receive() -> None:
        timeout = httpx2.Timeout(hub.read_timeout, connect=hub.connect_timeout)
        try:
            with (
                httpx2.Client(
                    headers=headers,
                    timeout=timeout,
                    follow_redirects=True,
                    transport=SystemTransport(),
                ) as client,
                client.stream(method, url, extensions={"trace": trace}) as response,
            ):
                span = response.headers.get("Content-Range", "")
                post(_Answer(response.status_code, span, seconds_to_wait(response)))
                for chunk in response.iter_bytes():
                    if not post(chunk):
                        break
            post(None)
        except Exception as error:
            post(error)

    threading.Thread(target=receive, name="download", daemon=True).start()
    deadline = time.monotonic() + hub.connect_timeout
    try:
        while True:
            try:
                event = events.get(timeout=TICK)
            except queue.Empty:
                if not connected.is_set() and time.monotonic() > deadline:
                    raise _UnreachableError(f"{hub.host} cannot be reached (timed out)") from None
                event = b""
            if event is None:
                return
            if isinstance(event, httpx2.ReadTimeout):
                raise _TransferError(f"{hub.host} has stopped answering") from event
            if isinstance(event, httpx2.ReadError | httpx2.RemoteProtocolError):
                raise _TransferError(f"the connection to {hub.host} keeps breaking off") from event
            if isinstance(event, Exception):
                cause = " ".join(str(event).split()) or type(event).__name__
                if "certificate" in cause.lower():
                    raise _UntrustedError(f"{hub.host} cannot be verified ({cause})") from event
                raise _UnreachableError(f"{hub.host} cannot be reached ({cause})") from event
            yield event
    finally:
        abandoned.set()


def _failure(model: Model, error: _TransferError) -> ModelError:
    remedy = f"run `inkshift models download` {error.when}, or `inkshift models import FOLDER`"
    if is_backbone(model.name):
        remedy = f"run the same command again {error.when}"
    return ModelError(f"the model {model.name!r} must be downloaded, but {error}; {remedy}")
