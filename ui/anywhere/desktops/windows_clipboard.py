"""Windows' clipboard. Lent text is rendered on demand, which shows when it is read."""

import ctypes
import re
from collections.abc import Callable
from contextlib import suppress

import psutil
import pywintypes
import win32clipboard
import win32con
import win32process

from ui.anywhere.desktops.desktop import Target, require_room
from ui.anywhere.steps import Refused, Steps, pause, until

PATIENCE_SECONDS = 5
_EAGER_SECONDS = 0.15  # in which programs that watch the clipboard come to read it
_NOT_FOR_HISTORY = "ExcludeClipboardContentFromMonitorProcessing"
# Windows makes the first three anew from the DIB or the enhanced metafile.
_HANDLES = (
    *(win32con.CF_BITMAP, win32con.CF_PALETTE, win32con.CF_METAFILEPICT),
    *range(win32con.CF_OWNERDISPLAY, win32con.CF_DSPENHMETAFILE + 1),
    *range(win32con.CF_PRIVATEFIRST, win32con.CF_GDIOBJLAST + 1),
)
_OWNERS_POINTERS = ("DataObject", "Ole Private Data")


class WindowsClipboard:
    def __init__(self, window: int) -> None:
        self._window = window
        self._owed: str | None = None
        self._borrower: tuple[Target, Callable[[], object]] | None = None

    def stamp(self) -> int:
        return int(win32clipboard.GetClipboardSequenceNumber())

    def is_ours(self) -> bool:
        return _window_from(win32clipboard.GetClipboardOwner) == self._window

    def text(self) -> Steps[str]:
        yield from self._open()
        try:
            return str(win32clipboard.GetClipboardData(win32con.CF_UNICODETEXT))
        except (TypeError, pywintypes.error):  # There is no text.
            return ""
        finally:
            win32clipboard.CloseClipboard()

    def save(self) -> Steps[dict[int, bytes]]:
        skipped = {*_HANDLES, *map(win32clipboard.RegisterClipboardFormat, _OWNERS_POINTERS)}
        saved: dict[int, bytes] = {}
        yield from self._open()
        try:
            form = 0
            while form := win32clipboard.EnumClipboardFormats(form):
                if form not in skipped:
                    # An owner may list a format and then fail to render it.
                    with suppress(TypeError, pywintypes.error):
                        saved[form] = _read(form)
                    require_room(sum(map(len, saved.values())))
        finally:
            win32clipboard.CloseClipboard()
        return saved

    def restore(self, saved: dict[int, bytes]) -> Steps[None]:
        yield from self._open()
        self._owed = self._borrower = None
        try:
            win32clipboard.EmptyClipboard()
            for form, data in saved.items():
                with suppress(pywintypes.error):
                    _write(form, data)
        finally:
            win32clipboard.CloseClipboard()

    def lend(self, text: str, target: Target, taken: Callable[[], object]) -> Steps[None]:
        yield from self._open()
        # Plain text fields take it as it is, and would be left with two kinds of line end.
        self._owed, self._borrower = re.sub(r"\r?\n", "\r\n", text), None
        try:
            win32clipboard.EmptyClipboard()
            _write(win32clipboard.RegisterClipboardFormat(_NOT_FOR_HISTORY), bytes(4))
            # A promise returns no handle, which pywin32 takes for a failure.
            with suppress(pywintypes.error):
                win32clipboard.SetClipboardData(win32con.CF_UNICODETEXT, 0)
        finally:
            win32clipboard.CloseClipboard()
        # Only the first reader is heard of, so those that come before the paste get nothing.
        yield from pause(_EAGER_SECONDS)
        self._borrower = target, taken

    def render(self) -> None:
        """The reader has the clipboard open meanwhile."""
        if self._owed is None or self._borrower is None:
            return
        target, taken = self._borrower
        reader = _window_from(win32clipboard.GetOpenClipboardWindow)
        win32clipboard.SetClipboardData(win32con.CF_UNICODETEXT, self._owed)
        self._owed = None
        # Many programs open the clipboard without naming a window.
        if not reader or _process(target.handle) in _lineage(_process(reader)):
            taken()

    def close(self) -> Steps[None]:
        if self._owed is not None and self.is_ours():
            text = f"{self._owed}\0".encode("utf-16-le", "replace")
            yield from self.restore({win32con.CF_UNICODETEXT: text})

    def _open(self) -> Steps[None]:
        def opens() -> bool:
            try:
                win32clipboard.OpenClipboard(self._window)
            except pywintypes.error:
                return False
            return True

        if not (yield from until(opens, PATIENCE_SECONDS)):
            raise Refused("another program keeps the clipboard locked")


def _read(form: int) -> bytes:
    if form == win32con.CF_ENHMETAFILE:
        return bytes(win32clipboard.GetClipboardData(form))
    return bytes(win32clipboard.GetGlobalMemory(win32clipboard.GetClipboardDataHandle(form)))


def _write(form: int, data: bytes) -> None:
    if form == win32con.CF_ENHMETAFILE:
        win32clipboard.SetClipboardData(form, _metafile(data))
    else:
        # pywin32 would add a zero to bytes.
        win32clipboard.SetClipboardData(form, memoryview(data))


def _metafile(data: bytes) -> int:
    make = vars(ctypes)["WinDLL"]("gdi32").SetEnhMetaFileBits  # which pywin32 lacks
    make.restype = ctypes.c_void_p
    return int(make(len(data), data) or 0)


def _window_from(call: Callable[[], int]) -> int:
    try:
        return int(call() or 0)
    except pywintypes.error:  # pywin32's way to say that there is none
        return 0


def _process(window: int) -> int:
    return int(win32process.GetWindowThreadProcessId(window)[1])


def _lineage(process: int) -> list[int]:
    """A program built on WebView2 reads the clipboard in a child process."""
    try:
        return [process, *(parent.pid for parent in psutil.Process(process).parents())]
    except psutil.Error:
        return [process]
