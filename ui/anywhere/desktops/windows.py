"""Windows: registered hot keys, heard by a hidden window that Qt's event loop serves."""

from collections.abc import Callable
from contextlib import suppress

import pywintypes
import win32api
import win32clipboard
import win32con
import win32gui

from assistant.userdata.preferences.anywhere import Shortcut
from ui.anywhere.desktops.desktop import Target, marks_empty_selection, owned_by_another
from ui.anywhere.desktops.windows_clipboard import WindowsClipboard
from ui.anywhere.steps import Steps

_MODIFIERS = {
    "Ctrl": win32con.MOD_CONTROL,
    "Alt": win32con.MOD_ALT,
    "Shift": win32con.MOD_SHIFT,
    "Meta": win32con.MOD_WIN,
}
_UNASSIGNED_KEY = 0xE8
_BUTTONS = (0x01, 0x02, 0x04)
_ORDINARY_KEYS = (*_BUTTONS, *range(0x08, 0x14), 0x1B, *range(0x20, 0x5D), *range(0x60, 0x88))
_TERMINALS = (
    *("ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS"),
    *("mintty", "PuTTY", "VirtualConsoleClass"),
)
_PROBE_MILLISECONDS = 20
# Visual Studio's formats for a line copied with no selection, which Notepad++ and others add too.
_LINE_FORMATS = ("MSDEVLineSelect", "VisualStudioEditorOperationsLineCutCopyClipboardTag")


class Windows:
    def __init__(self) -> None:
        self._hot_keys: list[Callable[[], object]] = []
        kind = win32gui.WNDCLASS()
        kind.lpszClassName = f"Inkshift{id(self)}"
        kind.lpfnWndProc = {
            win32con.WM_HOTKEY: self._hear_hot_key,
            win32con.WM_RENDERFORMAT: self._render,
        }
        self._window = win32gui.CreateWindow(
            win32gui.RegisterClass(kind), "", 0, 0, 0, 0, 0, win32con.HWND_MESSAGE, 0, 0, None
        )
        self.clipboard = WindowsClipboard(self._window)

    def bind(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None:
        modifiers = win32con.MOD_NOREPEAT | sum(_MODIFIERS[name] for name in shortcut.modifiers)
        name = shortcut.key.upper()
        # Virtual keys follow the layout, and a letter's is its capital in ASCII.
        key = ord(name) if len(name) == 1 else getattr(win32con, f"VK_{name}")
        try:
            win32gui.RegisterHotKey(self._window, len(self._hot_keys), modifiers, key)
        except pywintypes.error as error:
            raise owned_by_another(shortcut) from error
        self._hot_keys.append(pressed)

    def unbind(self) -> None:
        while self._hot_keys:
            self._hot_keys.pop()
            win32gui.UnregisterHotKey(self._window, len(self._hot_keys))

    def focused(self) -> Target | None:
        with suppress(pywintypes.error):
            if window := win32gui.GetForegroundWindow():
                return Target(window, win32gui.GetClassName(window) in _TERMINALS)
        return None

    def activate(self, target: Target) -> None:
        self.bring_forward(target.handle)

    def bring_forward(self, window_id: int) -> None:
        _press(_UNASSIGNED_KEY)  # Only the program behind the latest input may move the focus.
        with suppress(pywintypes.error):
            win32gui.SetForegroundWindow(window_id)

    def probe(self, target: Target) -> Callable[[], bool]:
        def answers() -> bool:
            try:
                win32gui.SendMessageTimeout(
                    target.handle, win32con.WM_NULL, 0, 0, win32con.SMTO_NORMAL, _PROBE_MILLISECONDS
                )
            except pywintypes.error:
                return not win32gui.IsWindow(target.handle)
            return True

        return answers

    def keys_are_down(self) -> bool:
        return any(win32api.GetAsyncKeyState(key) & 0x8000 for key in _ORDINARY_KEYS)

    def selection(self, target: Target) -> Steps[str | None]:
        yield from ()
        return None

    def was_selected(self, target: Target, line: str) -> Steps[bool]:
        formats = map(win32clipboard.RegisterClipboardFormat, _LINE_FORMATS)
        if any(map(win32clipboard.IsClipboardFormatAvailable, formats)):
            return False
        return not marks_empty_selection((yield from self.clipboard.save()).values())

    def press_copy(self) -> None:
        # Unlike Ctrl+C, it interrupts no terminal.
        _press(win32con.VK_CONTROL, win32con.VK_INSERT)

    def press_paste(self, target: Target) -> None:
        if target.is_terminal:
            _press(win32con.VK_SHIFT, win32con.VK_INSERT)
        else:
            _press(win32con.VK_CONTROL, ord("V"))

    def close(self) -> None:
        self.unbind()
        win32gui.DestroyWindow(self._window)

    def _hear_hot_key(self, window: int, message: int, number: int, keys: int) -> int:
        # The target sees no key between Alt's press and release, and would open its menu.
        _press(_UNASSIGNED_KEY)
        if 0 <= number < len(self._hot_keys):
            self._hot_keys[number]()
        return 0

    def _render(self, window: int, message: int, form: int, unused: int) -> int:
        self.clipboard.render()
        return 0


def _press(*keys: int) -> None:
    for flags, order in ((0, keys), (win32con.KEYEVENTF_KEYUP, keys[::-1])):
        for key in order:
            # Otherwise it is the keypad's Insert, which Num Lock makes a 0.
            extended = win32con.KEYEVENTF_EXTENDEDKEY if key == win32con.VK_INSERT else 0
            win32api.keybd_event(key, win32api.MapVirtualKey(key, 0), flags | extended, 0)
