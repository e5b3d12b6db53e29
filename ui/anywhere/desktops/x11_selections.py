"""Both sides of X11's selection transfers, as section 2 of the ICCCM lays them down.

Qt's clipboard would do, but it converts formats, and does not say who is reading.
"""

from collections.abc import Callable
from typing import Any

import xcffib
from xcffib import xproto

from ui.anywhere.desktops.desktop import require_room
from ui.anywhere.desktops.x11_connection import Connection, Value
from ui.anywhere.steps import Refused, Steps, until

PATIENCE_SECONDS = 10
_PIECE_BYTES = 200_000  # under the 256 KiB of a request


class Reader:
    def __init__(self, connection: Connection) -> None:
        self._x = connection
        self._window = connection.new_window()
        self._answers: dict[int, int] = {}  # by format: the property, or 0 for a refusal
        self._has_piece = False
        connection.watch(self._window, xproto.EventMask.PropertyChange)
        connection.listen(xproto.SelectionNotifyEvent, self._hear_answer)
        connection.listen(xproto.PropertyNotifyEvent, self._hear_piece)

    def fetch(self, selection: str, form: int) -> Steps[Value | None]:
        """None if the owner refuses, or if there is no owner."""
        x, place = self._x, self._x.atom("INKSHIFT")
        self._answers.clear()
        x.core.DeleteProperty(self._window, place)
        x.core.ConvertSelection(self._window, x.atom(selection), form, place, xcffib.CurrentTime)
        yield from self._wait(lambda: form in self._answers)
        if not self._answers[form]:
            return None
        value = self._take(place)
        if value.type != x.atom("INCR"):
            return value if value.type else None
        whole = bytearray()
        while True:
            yield from self._wait(lambda: self._has_piece)
            value = self._take(place)
            if not value.data:
                return value._replace(data=bytes(whole)) if value.type else None
            whole += value.data
            require_room(len(whole))

    def _take(self, place: int) -> Value:
        self._has_piece = False
        return self._x.read(self._window, place, delete=True)

    def _wait(self, condition: Callable[[], bool]) -> Steps[None]:
        def is_met() -> bool:
            self._x.drain()
            return condition()

        if not (yield from until(is_met, PATIENCE_SECONDS)):
            raise Refused(
                "the program that holds the clipboard does not answer; copy something else first"
            )

    def _hear_answer(self, event: Any) -> None:
        if event.requestor == self._window:
            self._answers[event.target] = event.property

    def _hear_piece(self, event: Any) -> None:
        if event.window == self._window and event.state == xproto.Property.NewValue:
            self._has_piece = True


class Owner:
    """Holds the clipboard. `read` is told of each window that is given any of the contents."""

    def __init__(self, connection: Connection, read: Callable[[int, int], object]) -> None:
        self.window = connection.new_window()
        self.contents: dict[int, Value] = {}
        self.since = 0  # the server's time
        self._x = connection
        self._read = read
        self._sending: dict[tuple[int, int], tuple[Value, int]] = {}  # with the bytes sent
        connection.listen(xproto.SelectionRequestEvent, self._answer)
        connection.listen(xproto.PropertyNotifyEvent, self._send_piece)
        connection.listen(xproto.DestroyNotifyEvent, self._abandon)

    def hold(self, contents: dict[int, Value]) -> None:
        self.contents = contents
        owner, clipboard = self.window if contents else xcffib.NONE, self._x.atom("CLIPBOARD")
        self._x.core.SetSelectionOwnerChecked(owner, clipboard, xcffib.CurrentTime).check()

    def _answer(self, event: Any) -> None:
        window, place = event.requestor, event.property or event.target
        if event.target == self._x.atom("MULTIPLE"):
            asked, outcomes = self._x.read(window, place), list[int]()
            for form, each in zip(asked.numbers[::2], asked.numbers[1::2], strict=False):
                outcomes += form, self._give(window, form, each)
            self._x.write(window, place, Value.of_numbers(self._x.atom("ATOM_PAIR"), *outcomes))
        else:
            place = self._give(window, event.target, place)
        answer = xproto.SelectionNotifyEvent.synthetic(
            event.time, window, event.selection, event.target, place
        )
        self._x.core.SendEvent(False, window, xproto.EventMask.NoEvent, answer.pack())

    def _give(self, window: int, form: int, place: int) -> int:
        """`place`, or 0 if there is no such format."""
        x = self._x
        if form == x.atom("TARGETS"):
            forms = (*map(x.atom, ("TARGETS", "TIMESTAMP", "MULTIPLE")), *self.contents)
            value = Value.of_numbers(xproto.Atom.ATOM, *forms)
        elif form == x.atom("TIMESTAMP"):
            value = Value.of_numbers(xproto.Atom.INTEGER, self.since)
        elif form in self.contents:
            value = self.contents[form]
            self._read(window, form)
        else:
            return 0
        if len(value.data) > _PIECE_BYTES:
            x.watch(window, xproto.EventMask.PropertyChange | xproto.EventMask.StructureNotify)
            self._sending[window, place] = value, 0
            value = Value.of_numbers(x.atom("INCR"), len(value.data))
        x.write(window, place, value)
        return place

    def _send_piece(self, event: Any) -> None:
        key = event.window, event.atom
        if event.state == xproto.Property.Delete and key in self._sending:
            value, sent = self._sending.pop(key)
            piece = value.data[sent : sent + _PIECE_BYTES]
            self._x.write(*key, value._replace(data=piece))
            if piece:
                self._sending[key] = value, sent + len(piece)
            elif all(window != event.window for window, _ in self._sending):
                self._x.watch(event.window, xproto.EventMask.NoEvent)

    def _abandon(self, event: Any) -> None:
        self._sending = {key: rest for key, rest in self._sending.items() if key[0] != event.window}
