"""A connection to the X server beside Qt's, served by Qt's event loop."""

import io
import struct
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import xcffib
from PySide6.QtCore import QObject, QSocketNotifier, QTimer
from xcffib import res, xfixes, xproto, xtest

from ui.anywhere.steps import Refused

_CHANGE_PROPERTY = 18
_WHOLE = 0x1FFFFFFF  # words of a property


class Value(NamedTuple):
    """Of a window's property. One that is not there has the type 0."""

    type: int
    bits: int
    data: bytes

    @classmethod
    def of_numbers(cls, kind: int, *numbers: int) -> "Value":
        return cls(kind, 32, struct.pack(f"={len(numbers)}I", *numbers))

    @property
    def numbers(self) -> tuple[int, ...]:
        return struct.unpack(f"={len(self.data) // 4}I", self.data) if self.bits == 32 else ()


class Connection(QObject):
    def __init__(self) -> None:
        super().__init__()
        try:
            self._xcb = xcffib.connect()
        except xcffib.ConnectionException as error:
            raise Refused("the X server refused a connection for the shortcuts") from error
        self._atoms: dict[str, int] = {}
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.drain)
        self._notifier = QSocketNotifier(
            self._xcb.get_file_descriptor(), QSocketNotifier.Type.Read, self
        )
        self._notifier.activated.connect(self.drain)
        self.root: int = self._xcb.setup.roots[self._xcb.pref_screen].root
        self.key_codes: tuple[int, int] = self._xcb.setup.min_keycode, self._xcb.setup.max_keycode
        for key in (xtest.key, xfixes.key):
            if not self._has(key):
                self.close()
                raise Refused(f"the shortcuts need the X server's {key.name} extension")
        self._knows_processes = self._has(res.key)

    @property
    def core(self) -> Any:
        # A request may read events into libxcb's queue, where the socket no longer shows them.
        self._soon.start()
        return self._xcb.core

    def extension(self, key: Any) -> Any:
        self._soon.start()
        return self._xcb(key)

    def listen(self, kind: type, listener: Callable[[Any], object]) -> None:
        self._listeners[kind].append(listener)

    def drain(self) -> None:
        while True:
            # Another program's window may be gone at any time, which is an error here.
            with suppress(xcffib.Error):
                self._xcb.flush()
                if (event := self._xcb.poll_for_event()) is None:
                    break
                for listener in self._listeners[type(event)]:
                    listener(event)
        self._soon.stop()

    def synchronise(self) -> None:
        """Hears all that the server has done so far."""
        self.core.GetInputFocus().reply()
        self.drain()

    def atom(self, name: str) -> int:
        if name not in self._atoms:
            self._atoms[name] = self.core.InternAtom(False, len(name), name).reply().atom
        return self._atoms[name]

    def new_window(self) -> int:
        window: int = self._xcb.generate_id()
        kind = xproto.WindowClass.InputOnly
        self.core.CreateWindow(0, window, self.root, 0, 0, 1, 1, 0, kind, 0, 0, [])
        return window

    def watch(self, window: int, events: int) -> None:
        self.core.ChangeWindowAttributes(window, xproto.CW.EventMask, [events])

    # xcffib's own forms of these two make an object of each byte, too slowly for an image.
    def read(self, window: int, name: int, *, delete: bool = False) -> Value:
        cookie = self.core.GetProperty(delete, window, name, xproto.Atom.Any, 0, _WHOLE)
        try:
            reply = self._xcb.wait_for_reply(cookie.sequence)
        except xcffib.Error:
            return Value(0, 0, b"")
        bits, kind, count = reply.unpack("=xB6xI4xI12x")
        return Value(kind, bits, *reply.unpack(f"={count * bits // 8}s"))

    def write(self, window: int, name: int, value: Value) -> None:
        count = len(value.data) * 8 // value.bits
        head = struct.pack("=4xIIIB3xI", window, name, value.type, value.bits, count)
        self.core.send_request(_CHANGE_PROPERTY, io.BytesIO(head + value.data))

    def send(self, to: int, events: int, window: int, name: str, *numbers: int) -> None:
        data = xproto.ClientMessageData.synthetic([*numbers, 0, 0, 0, 0][:5], "=5I")
        message = xproto.ClientMessageEvent.synthetic(32, window, self.atom(name), data)
        self.core.SendEvent(False, to, events, message.pack())

    def share_a_program(self, first: int, second: int) -> bool:
        if not (first ^ second) & ~self._xcb.setup.resource_id_mask:
            return True
        process = self._process(first)
        return process is not None and process == self._process(second)

    def close(self) -> None:
        self._soon.stop()
        self._notifier.setEnabled(False)
        self._xcb.disconnect()

    def _has(self, key: Any) -> bool:
        return bool(self.core.QueryExtension(len(key.name), key.name).reply().present)

    def _process(self, window: int) -> int | None:
        if self._knows_processes and window:
            wanted = res.ClientIdSpec.synthetic(window, res.ClientIdMask.LocalClientPID)
            with suppress(xcffib.Error):
                for found in self.extension(res.key).QueryClientIds(1, [wanted]).reply().ids:
                    return int(found.value[0])
        return None
