"""X11's clipboard, which is a promise by its owner to answer whoever asks."""

from collections.abc import Callable
from typing import Any

from xcffib import xfixes, xproto

from ui.anywhere.desktops.desktop import Target, require_room
from ui.anywhere.desktops.x11_connection import Connection, Value
from ui.anywhere.desktops.x11_selections import Owner, Reader
from ui.anywhere.steps import Steps

_TEXT = {"UTF8_STRING": "utf-8", "text/plain;charset=utf-8": "utf-8", "STRING": "latin-1"}
_NOT_FOR_HISTORY = "x-kde-passwordManagerHint"
# Commands and questions, and names of things that end with their owner.
_NOT_CONTENTS = (
    *("TARGETS", "TIMESTAMP", "MULTIPLE", "SAVE_TARGETS"),
    *("DELETE", "INSERT_PROPERTY", "INSERT_SELECTION"),
    *("PIXMAP", "BITMAP", "DRAWABLE", "COLORMAP"),
)


class X11Clipboard:
    def __init__(self, connection: Connection) -> None:
        self._x = connection
        self._reader = Reader(connection)
        self._owner = Owner(connection, self._hear_read)
        self._copies = 0
        self._borrower: tuple[Target, Callable[[], object]] | None = None
        fixes = connection.extension(xfixes.key)
        fixes.QueryVersion(1, 0).reply()
        changes = xfixes.SelectionEventMask.SetSelectionOwner
        fixes.SelectSelectionInput(self._owner.window, connection.atom("CLIPBOARD"), changes)
        connection.listen(xfixes.SelectionNotifyEvent, self._hear_owner)

    def stamp(self) -> int:
        self._x.synchronise()
        return self._copies

    def is_ours(self) -> bool:
        return self.owner_of("CLIPBOARD") == self._owner.window

    def owner_of(self, selection: str) -> int:
        return int(self._x.core.GetSelectionOwner(self._x.atom(selection)).reply().owner)

    def text(self, selection: str = "CLIPBOARD") -> Steps[str]:
        for name, encoding in _TEXT.items():
            if value := (yield from self._reader.fetch(selection, self._x.atom(name))):
                return value.data.decode(encoding, "replace").rstrip("\0")
        return ""

    def save(self) -> Steps[dict[int, Value]]:
        if self.is_ours():
            return self._owner.contents
        offered = yield from self._reader.fetch("CLIPBOARD", self._x.atom("TARGETS"))
        forms = offered.numbers if offered else tuple(map(self._x.atom, _TEXT))
        skipped = {0, *map(self._x.atom, _NOT_CONTENTS)}
        saved: dict[int, Value] = {}
        for form in dict.fromkeys(form for form in forms if form not in skipped):
            if value := (yield from self._reader.fetch("CLIPBOARD", form)):
                saved[form] = value
                require_room(sum(len(each.data) for each in saved.values()))
        return saved

    def restore(self, saved: dict[int, Value]) -> Steps[None]:
        self._borrower = None
        self._owner.hold(saved)
        yield

    def lend(self, text: str, target: Target, taken: Callable[[], object]) -> Steps[None]:
        forms = {name: text.encode(encoding, "replace") for name, encoding in _TEXT.items()}
        forms |= {"text/plain": text.encode(errors="replace"), _NOT_FOR_HISTORY: b"secret"}
        atom = self._x.atom
        self._borrower = target, taken
        self._owner.hold({atom(name): Value(atom(name), 8, data) for name, data in forms.items()})
        yield from ()

    def close(self) -> Steps[None]:
        if self.is_ours() and self.owner_of("CLIPBOARD_MANAGER"):
            yield from self._reader.fetch("CLIPBOARD_MANAGER", self._x.atom("SAVE_TARGETS"))

    def _hear_read(self, window: int, form: int) -> None:
        if self._borrower and form != self._x.atom(_NOT_FOR_HISTORY):
            target, taken = self._borrower
            # A clipboard manager reads at once, however slow the target is.
            if self._x.share_a_program(window, target.handle):
                taken()

    def _hear_owner(self, event: Any) -> None:
        if event.owner == self._owner.window:
            self._owner.since = event.selection_timestamp
        elif event.owner != xproto.Window._None:
            self._copies += 1
            if not self.is_ours():
                self._owner.contents, self._borrower = {}, None
