"""The general pasteboard. Lent text is provided on demand, which shows when it is read."""

from collections.abc import Callable
from typing import Any

import AppKit

from ui.anywhere.desktops.desktop import Target, require_room
from ui.anywhere.steps import Steps, until

_NOT_FOR_HISTORY = "org.nspasteboard.TransientType"
_WRITING_SECONDS = 1

_Items = list[dict[str, Any]]


class InkshiftTextOwner(AppKit.NSObject):  # type: ignore[misc]
    """Objective-C has one namespace for all classes, hence the name."""

    provide: Callable[[], None]

    def pasteboard_provideDataForType_(self, pasteboard: Any, kind: str) -> None:
        self.provide()


class MacClipboard:
    def __init__(self) -> None:
        self._board = AppKit.NSPasteboard.generalPasteboard()
        self._ours: int | None = None
        self._owed: tuple[str, Callable[[], object]] | None = None
        self._owner = InkshiftTextOwner.alloc().init()
        self._owner.provide = self._provide

    def stamp(self) -> int:
        return int(self._board.changeCount())

    def is_ours(self) -> bool:
        return self.stamp() == self._ours

    def text(self) -> Steps[str]:
        # The count goes up when the pasteboard is cleared, before anything is written.
        yield from until(self._board.types, _WRITING_SECONDS)
        return str(self._board.stringForType_(AppKit.NSPasteboardTypeString) or "")

    def save(self) -> Steps[_Items]:
        saved: _Items = []
        size = 0
        for item in self._board.pasteboardItems() or ():
            saved.append({})
            for kind in item.types():
                if (data := item.dataForType_(kind)) is not None:
                    saved[-1][kind] = data
                    require_room(size := size + len(data))
            yield
        return saved

    def restore(self, saved: _Items) -> Steps[None]:
        items = [AppKit.NSPasteboardItem.alloc().init() for _ in saved]
        for item, forms in zip(items, saved, strict=True):
            for kind, data in forms.items():
                item.setData_forType_(data, kind)
        self._owed = None
        self._ours = self._board.clearContents()
        if items:
            self._board.writeObjects_(items)
        yield

    def lend(self, text: str, target: Target, taken: Callable[[], object]) -> Steps[None]:
        """The reader is never named, so clipboard managers are asked to pass this over."""
        self._owed = text, taken
        kinds = [AppKit.NSPasteboardTypeString, _NOT_FOR_HISTORY]
        self._ours = self._board.declareTypes_owner_(kinds, self._owner)
        self._board.setString_forType_("", _NOT_FOR_HISTORY)
        yield from ()

    def close(self) -> Steps[None]:
        if self._owed and self.is_ours():
            self._board.setString_forType_(self._owed[0], AppKit.NSPasteboardTypeString)
        yield from ()

    def _provide(self) -> None:
        if self._owed:
            (text, taken), self._owed = self._owed, None
            self._board.setString_forType_(text, AppKit.NSPasteboardTypeString)
            taken()
