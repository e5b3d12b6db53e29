"""X11, with a window manager that follows the EWMH, or with none."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import xcffib
from xcffib import xproto

from assistant.userdata.preferences.anywhere import Shortcut
from ui.anywhere.desktops.desktop import Target
from ui.anywhere.desktops.x11_clipboard import X11Clipboard
from ui.anywhere.desktops.x11_connection import Connection
from ui.anywhere.desktops.x11_keyboard import Keyboard
from ui.anywhere.steps import Refused, Steps

_TERMINAL = re.compile(
    rb"term(?:inal|inator|inology|ite|ius)?\b|konsole|rxvt|kitty|alacritty|ghostty|tilix|tilda"
    rb"|guake|yakuake|ptyxis|sakura|putty|\bkgx\b|gnome\.console|\bst(?:-256color)?\0",
    re.IGNORECASE,
)
_FOR_THE_USER = 2  # a request that the window manager does not take for stealing the focus
_Events = xproto.EventMask


class X11:
    def __init__(self) -> None:
        self._x = Connection()
        self._keyboard = Keyboard(self._x)
        self.clipboard = X11Clipboard(self._x)
        self._asked = self._answered = 0  # pings
        self._x.listen(xproto.ClientMessageEvent, self._hear_pong)

    def bind(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None:
        self._keyboard.bind(shortcut, pressed)

    def unbind(self) -> None:
        self._keyboard.unbind()

    def focused(self) -> Target | None:
        window = self._x.core.GetInputFocus().reply().focus
        with suppress(xcffib.Error):
            while window not in (xcffib.NONE, xproto.InputFocus.PointerRoot, self._x.root):
                names = self._x.read(window, xproto.Atom.WM_CLASS)
                # Some toolkits give the focus to a window inside the one that is managed.
                if self._x.read(window, self._x.atom("WM_STATE")).type or (
                    names.type and not self._has_manager()
                ):
                    return Target(window, bool(_TERMINAL.search(names.data)))
                window = self._x.core.QueryTree(window).reply().parent
        return None

    def activate(self, target: Target) -> None:
        self.bring_forward(target.handle)

    def bring_forward(self, window_id: int) -> None:
        if self._has_manager():
            events = _Events.SubstructureRedirect | _Events.SubstructureNotify
            self._x.send(self._x.root, events, window_id, "_NET_ACTIVE_WINDOW", _FOR_THE_USER)
        else:
            self._x.core.SetInputFocus(xproto.InputFocus.Parent, window_id, xcffib.CurrentTime)

    def probe(self, target: Target) -> Callable[[], bool]:
        x, window = self._x, target.handle
        self._asked = number = self._asked + 1

        def can_answer() -> bool:
            return x.atom("_NET_WM_PING") in x.read(window, x.atom("WM_PROTOCOLS")).numbers

        if can_answer():
            # The answer is sent to the root window: with the first mask, or by Qt with the second.
            x.watch(x.root, _Events.SubstructureNotify | _Events.StructureNotify)
            ping = x.atom("_NET_WM_PING")
            x.send(window, _Events.NoEvent, window, "WM_PROTOCOLS", ping, number, window)

        def has_answered() -> bool:
            x.drain()  # On quitting, no event loop does it.
            return self._answered >= number or not can_answer()

        return has_answered

    def keys_are_down(self) -> bool:
        return self._keyboard.any_down()

    def selection(self, target: Target) -> Steps[str | None]:
        if not target.is_terminal:
            # Most programs go on offering as PRIMARY what is no longer selected.
            return None
        return (yield from self._primary(target))

    def was_selected(self, target: Target, line: str) -> Steps[bool]:
        return (yield from self._primary(target)).strip() == line.strip()

    def press_copy(self) -> None:
        # Unlike Ctrl+C, it is in every layout, and interrupts no terminal inside an editor.
        self._keyboard.press("Control_L", "Insert")

    def press_paste(self, target: Target) -> None:
        if self._keyboard.has_one_key_for("v"):
            self._keyboard.press("Control_L", *["Shift_L"] * target.is_terminal, "v")
        elif target.is_terminal:
            # There, Shift+Insert would paste whatever was last selected.
            raise Refused("Inkshift cannot paste into a terminal with this keyboard layout")
        else:
            self._keyboard.press("Shift_L", "Insert")

    def close(self) -> None:
        self._x.close()

    def _primary(self, target: Target) -> Steps[str]:
        if not self._x.share_a_program(self.clipboard.owner_of("PRIMARY"), target.handle):
            return ""
        return (yield from self.clipboard.text("PRIMARY"))

    def _has_manager(self) -> bool:
        return bool(self._x.read(self._x.root, self._x.atom("_NET_SUPPORTING_WM_CHECK")).type)

    def _hear_pong(self, event: Any) -> None:
        protocol, number = event.data.data32[:2]
        # The window manager's own pings carry the time instead.
        if protocol == self._x.atom("_NET_WM_PING") and number <= self._asked:
            self._answered = max(self._answered, number)
            if number == self._asked:
                self._x.watch(self._x.root, _Events.NoEvent)
