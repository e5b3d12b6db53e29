"""One window for each data folder. A second launch hands it its request, and ends."""

import json
import os
import secrets
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from assistant.errors import InkshiftError, StorageError
from assistant.saving import save_atomically

_PREFIX = "inkshift-"
_LONGEST_FOLDER = 60  # bytes; a socket's whole path may have about 100
_STEP_MILLISECONDS = 100
_TAKEN = b"taken\n"


class Instance(QObject):
    """A lock, which the system frees however the window ends, says whether one is running.

    Its socket has a new random name each time, so a stale one is never in the way. The name is
    in a private file, with a secret for systems that ignore a socket's permissions.
    """

    called = Signal(object)  # by a second launch, with its Path or None
    popup_asked = Signal(str)  # by `inkshift popup`, with any token that Wayland gave it

    def __init__(self, folder: Path, patience_seconds: float = 20) -> None:
        super().__init__()
        self._address = folder / "window.address"
        self._lock = FileLock(folder / "window.lock", mode=0o600, blocking=False)
        self._patience_seconds = patience_seconds
        self._secret = secrets.token_hex(16)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._admit)

    def claim_or_hand_over(self, file: Path | None, *, popup: bool = False) -> bool:
        """True if this launch is to open the window."""
        deadline = time.monotonic() + self._patience_seconds
        while time.monotonic() < deadline:
            try:
                self._lock.acquire()
            except Timeout:
                if self._hand_over(file, popup, deadline):
                    return False
                # The other window is starting or closing.
                time.sleep(_STEP_MILLISECONDS / 1000)
            except OSError:
                return True  # The folder cannot be written to, so two windows share nothing.
            else:
                self._listen()
                return True
        raise InkshiftError("Inkshift is already running but does not answer; close it first")

    def close(self) -> None:
        if self._lock.is_locked:
            self._server.close()
            with suppress(OSError):
                self._address.unlink()
            self._lock.release()

    def _listen(self) -> None:
        if stale := self._published():
            QLocalServer.removeServer(stale[0])
        # Without a socket the window still works, and a second launch says what is wrong.
        if self._server.listen(_socket_name()):
            row = {"version": 1, "socket": self._server.fullServerName(), "secret": self._secret}
            with suppress(StorageError):
                save_atomically(self._address, json.dumps(row).encode(), private=True)

    def _published(self) -> tuple[str, str] | None:
        with suppress(OSError, ValueError):
            match json.loads(self._address.read_bytes()):
                case {"version": 1, "socket": str(name), "secret": str(secret)}:
                    if name.replace("\\", "/").rpartition("/")[2].startswith(_PREFIX):
                        return name, secret
        return None

    def _hand_over(self, file: Path | None, popup: bool, deadline: float) -> bool:
        if not (published := self._published()):
            return False
        socket = QLocalSocket()
        socket.connectToServer(published[0])
        if not socket.waitForConnected(_STEP_MILLISECONDS):
            return False
        request = {"secret": published[1], "file": str(file.absolute()) if file else None}
        if popup:
            request["popup"] = os.environ.get("XDG_ACTIVATION_TOKEN", "")
        socket.write(json.dumps(request).encode() + b"\n")
        socket.waitForReadyRead(max(round((deadline - time.monotonic()) * 1000), 1))
        return socket.readAll().data() == _TAKEN

    def _admit(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.readyRead.connect(self._read)
            socket.disconnected.connect(socket.deleteLater)

    def _read(self) -> None:
        socket = self.sender()
        if not isinstance(socket, QLocalSocket) or not socket.canReadLine():
            return
        try:
            request = json.loads(bytes(socket.readLine().data()))
        except ValueError:
            request = None
        match request:
            case {"secret": self._secret, "popup": str(token)}:
                socket.write(_TAKEN)
                socket.flush()
                self.popup_asked.emit(token)
            case {"secret": self._secret, "file": str() | None as name}:
                socket.write(_TAKEN)
                socket.flush()
                self.called.emit(Path(name) if name else None)
        socket.disconnectFromServer()


def _socket_name() -> str:
    name = _PREFIX + secrets.token_hex(8)
    if sys.platform == "win32":
        return name
    folders = (os.environ.get("XDG_RUNTIME_DIR", ""), tempfile.gettempdir())
    usable = (
        f for f in folders if len(os.fsencode(f)) <= _LONGEST_FOLDER and os.access(f, os.W_OK)
    )
    return f"{next(usable, '/tmp')}/{name}"
