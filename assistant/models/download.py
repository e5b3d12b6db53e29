"""The only code in Inkshift that uses the network, but for the optional encoder's download.

huggingface_hub's downloader starts afresh after an interruption, cannot be cancelled, and reports
the installed libraries in its user agent. So this speaks HTTP itself, and sends no token.
"""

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
_REMEDY = "run `inkshift models download` when online, or `inkshift models import FOLDER`"


class _TransferError(Exception):
    """The message says why, in words that follow "cannot download it:"."""


class _UnreachableError(_TransferError):
    pass


class _RefusedError(_TransferError):
    """Trying again will not help."""


@dataclass(frozen=True)
class _Answer:
    status: int
    content_range: str


def require_reachable(hub: Hub, model: Model, file: File) -> None:
    try:
        with closing(_request(hub, "HEAD", hub.url(model, file), offset=0)) as events:
            _check_status(hub, next(event for event in events if isinstance(event, _Answer)))
    except (_UnreachableError, _RefusedError) as error:
        raise _failure(model, str(error)) from error
    except _TransferError:
        pass  # The Hub is there, and the download will try more than once.


def fetch(hub: Hub, url: str, repository: str, most: int) -> bytes:
    """A small file or a listing of `repository`, of at most `most` bytes."""
    content = bytearray()
    try:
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
    except _TransferError as error:
        raise ModelError(
            f"cannot download {repository}: {error}; a folder that holds the model will also do"
        ) from error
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
    raise _failure(model, f"{file.name} from {hub.host} has the wrong checksum")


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
            if isinstance(error, _RefusedError) or not reached or tries >= _FRUITLESS_TRIES:
                raise _failure(model, str(error)) from error
            due = time.monotonic() + tries * hub.retry_pause
            while time.monotonic() < due:
                time.sleep(min(TICK, hub.retry_pause))
                yield replace(start, done=start.done + file_size(part))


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
    # 416 refuses the range, which `_append` mends by starting over.
    if answer.status not in (200, 206, 416):
        passing = answer.status in (408, 429) or answer.status >= 500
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
                httpx2.Client(headers=headers, timeout=timeout, follow_redirects=True) as client,
                client.stream(method, url, extensions={"trace": trace}) as response,
            ):
                post(_Answer(response.status_code, response.headers.get("Content-Range", "")))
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
                raise _UnreachableError(f"{hub.host} cannot be reached ({cause})") from event
            yield event
    finally:
        abandoned.set()


def _failure(model: Model, cause: str) -> ModelError:
    remedy = "run the same command again when online" if is_backbone(model.name) else _REMEDY
    return ModelError(f"the model {model.name!r} must be downloaded, but {cause}; {remedy}")
