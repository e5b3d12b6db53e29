"""Shortcuts as passive grabs, and key presses through XTEST."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from xcffib import keysymdef, xproto, xtest

from assistant.userdata.preferences.anywhere import Shortcut
from ui.anywhere.desktops.desktop import owned_by_another
from ui.anywhere.desktops.x11_connection import Connection
from ui.anywhere.steps import Refused

_MODIFIER_KEYS = {"Ctrl": "Control_L", "Alt": "Alt_L", "Shift": "Shift_L", "Meta": "Super_L"}
_LOCK_KEYS = ("Caps_Lock", "Num_Lock", "Scroll_Lock")
_BUTTONS = xproto.KeyButMask.Button1 | xproto.KeyButMask.Button2 | xproto.KeyButMask.Button3
_PRESS, _RELEASE = 2, 3
_ORDINARY_KEYS = range(9, 136)  # of the rest, some firmware leaves one down for good


class Keyboard:
    def __init__(self, connection: Connection) -> None:
        self._x = connection
        self._wanted: dict[Shortcut, Callable[[], object]] = {}
        self._grabs: dict[tuple[int, int], Callable[[], object]] = {}
        self._released = (0, 0)  # the key, and when
        self._symbols: dict[int, list[int]] = {}
        self._modifiers: list[list[int]] = []
        self._read_layout()
        connection.listen(xproto.KeyPressEvent, self._hear_press)
        connection.listen(xproto.KeyReleaseEvent, self._hear_release)
        connection.listen(xproto.MappingNotifyEvent, self._follow_layout)

    def bind(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None:
        self._grab(shortcut, pressed)
        self._wanted[shortcut] = pressed

    def unbind(self) -> None:
        self._wanted.clear()
        self._ungrab()

    def any_down(self) -> bool:
        down = self._x.core.QueryKeymap().reply().keys
        held = {code for code in _ORDINARY_KEYS if down[code // 8] >> code % 8 & 1}
        buttons = self._x.core.QueryPointer(self._x.root).reply().mask & _BUTTONS
        return bool(buttons or held.difference(*map(self.codes, _LOCK_KEYS)))

    def codes(self, name: str) -> list[int]:
        """The keys that give this symbol with no modifier, in the user's first two layouts."""
        symbol = getattr(keysymdef, f"XK_{name}")
        return [code for code, symbols in self._symbols.items() if symbol in symbols[0:3:2]]

    def codes_at_any_level(self, name: str) -> list[int]:
        """Later layouts are listed among the symbols for AltGr, and cannot be told from them."""
        symbol = getattr(keysymdef, f"XK_{name}")
        return [code for code, symbols in self._symbols.items() if symbol in symbols]

    def has_one_key_for(self, letter: str) -> bool:
        """Whether the same key types `letter`, whichever of the user's layouts is in use."""
        capitals = set(self.codes_at_any_level(letter.upper()))
        typing = capitals.intersection(self.codes_at_any_level(letter))
        return len(self.codes(letter)) == 1 and typing <= set(self.codes(letter))

    def press(self, *names: str) -> None:
        if missing := [name for name in names if not self.codes(name)]:
            raise Refused(f"the keyboard's layout has no {missing[0]} key")
        codes = [self.codes(name)[0] for name in names]
        for kind, order in ((_PRESS, codes), (_RELEASE, codes[::-1])):
            for code in order:
                self._x.extension(xtest.key).FakeInput(kind, code, 0, 0, 0, 0, 0)
        self._x.core.GetInputFocus().reply()

    def _grab(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None:
        is_function_key = shortcut.key[1:].isdigit()
        key = shortcut.key if is_function_key else shortcut.key.lower()
        codes = self.codes(key) or self.codes_at_any_level(key)  # A French digit needs Shift.
        masks = {name: self._mask(_MODIFIER_KEYS[name]) for name in shortcut.modifiers}
        if missing := [name for name, found in {shortcut.key: codes, **masks}.items() if not found]:
            raise Refused(f"the keyboard's layout has no {missing[0]} key; pick another shortcut")
        code, mask, root = codes[0], sum(set(masks.values())), self._x.root
        mode = xproto.GrabMode.Async
        try:
            for locks in self._lock_states():
                self._x.core.GrabKeyChecked(False, root, mask | locks, code, mode, mode).check()
        except xproto.AccessError as error:
            for locks in self._lock_states():
                self._x.core.UngrabKey(code, root, mask | locks)
            raise owned_by_another(shortcut) from error
        self._grabs[code, mask] = pressed

    def _ungrab(self) -> None:
        self._grabs.clear()
        self._x.core.UngrabKeyChecked(xproto.Grab.Any, self._x.root, xproto.ModMask.Any).check()

    def _lock_states(self) -> Iterator[int]:
        """To X, a shortcut with Caps Lock or Num Lock on is another shortcut."""
        masks = {xproto.ModMask.Lock, *map(self._mask, _LOCK_KEYS)} - {0}
        return map(sum, product(*((0, mask) for mask in masks)))

    def _mask(self, name: str) -> int:
        codes = set(self.codes(name))
        return next((1 << bit for bit, keys in enumerate(self._modifiers) if codes & {*keys}), 0)

    def _read_layout(self) -> None:
        first, last = self._x.key_codes
        reply = self._x.core.GetKeyboardMapping(first, last - first + 1).reply()
        self._symbols = dict(enumerate(_rows(reply.keysyms, reply.keysyms_per_keycode), first))
        reply = self._x.core.GetModifierMapping().reply()
        self._modifiers = _rows(reply.keycodes, reply.keycodes_per_modifier)

    def _follow_layout(self, event: Any) -> None:
        before = self._symbols, self._modifiers
        self._read_layout()
        if (self._symbols, self._modifiers) != before:
            self._ungrab()
            for shortcut, pressed in self._wanted.items():
                # It stays wanted, for when the user switches back.
                with suppress(Refused):
                    self._grab(shortcut, pressed)

    def _hear_press(self, event: Any) -> None:
        # A key that repeats is released and pressed in the same instant.
        is_repeat = event.detail == self._released[0] and event.time - self._released[1] < 2
        known = sum({self._mask(name) for name in _MODIFIER_KEYS.values()})
        if not is_repeat and (pressed := self._grabs.get((event.detail, event.state & known))):
            pressed()

    def _hear_release(self, event: Any) -> None:
        self._released = event.detail, event.time


def _rows(numbers: Any, width: int) -> list[list[int]]:
    return [numbers[start : start + width] for start in range(0, len(numbers), width or 1)]
