"""macOS: Carbon's hot keys, which need no permission, and posted keys, which need Accessibility."""

import time
from collections.abc import Callable
from typing import Any

import AppKit
import Quartz
from quickmachotkey import constants, mask, quickHotKey

from assistant.userdata.preferences.anywhere import Shortcut
from ui.anywhere.desktops.desktop import Target, marks_empty_selection
from ui.anywhere.desktops.macos_clipboard import MacClipboard
from ui.anywhere.steps import Refused, Steps

_MODIFIERS = {
    "Ctrl": constants.cmdKey,
    "Alt": constants.optionKey,
    "Shift": constants.shiftKey,
    "Meta": constants.controlKey,
}
_TYPING_KEYS = range(0x33)
_ORDINARY_KEYS = [
    key for key in range(0x7F) if key not in (constants.kVK_CapsLock, constants.kVK_Function)
]
_TERMINALS = (
    *("com.apple.Terminal", "com.googlecode.iterm2", "com.github.wez.wezterm"),
    *("com.mitchellh.ghostty", "dev.warp.Warp-Stable", "net.kovidgoyal.kitty", "org.alacritty"),
)
_ANSWER_SECONDS = 0.5
_NO_PERMISSION = (
    "Inkshift may not copy or paste in other programs; allow it in System Settings > "
    "Privacy & Security > Accessibility"
)


class MacOS:
    def __init__(self) -> None:
        self.clipboard = MacClipboard()
        self._hot_keys: list[Any] = []

    def bind(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None:
        def handle() -> None:  # The library sets attributes on it, which a method cannot have.
            pressed()

        modifiers = mask(*(_MODIFIERS[name] for name in shortcut.modifiers))
        register = quickHotKey(virtualKey=_code(shortcut.key), modifierMask=modifiers)
        self._hot_keys.append(register(handle))

    def unbind(self) -> None:
        while self._hot_keys:
            self._hot_keys.pop().unregister()

    def focused(self) -> Target | None:
        if program := AppKit.NSWorkspace.sharedWorkspace().frontmostApplication():
            return Target(program.processIdentifier(), program.bundleIdentifier() in _TERMINALS)
        return None

    def activate(self, target: Target) -> None:
        programs = AppKit.NSRunningApplication
        if program := programs.runningApplicationWithProcessIdentifier_(target.handle):
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def bring_forward(self, window_id: int) -> None:
        AppKit.NSApplication.sharedApplication().activateIgnoringOtherApps_(True)

    def probe(self, target: Target) -> Callable[[], bool]:
        """There is no asking whether a program has caught up, so it is given a moment."""
        deadline = time.monotonic() + _ANSWER_SECONDS
        return lambda: time.monotonic() > deadline

    def keys_are_down(self) -> bool:
        keyboard = Quartz.kCGEventSourceStateHIDSystemState
        is_typing = any(Quartz.CGEventSourceKeyState(keyboard, key) for key in _ORDINARY_KEYS)
        return is_typing or bool(AppKit.NSEvent.pressedMouseButtons())

    def selection(self, target: Target) -> Steps[str | None]:
        yield from ()
        return None

    def was_selected(self, target: Target, line: str) -> Steps[bool]:
        items = yield from self.clipboard.save()
        return not marks_empty_selection(bytes(data) for item in items for data in item.values())

    def press_copy(self) -> None:
        _press_with_command("C")

    def press_paste(self, target: Target) -> None:
        _press_with_command("V")

    def close(self) -> None:
        self.unbind()


def _press_with_command(letter: str) -> None:
    # Without the permission, the keys are dropped unseen. The request shows the system's dialog.
    if not (Quartz.CGPreflightPostEventAccess() or Quartz.CGRequestPostEventAccess()):
        raise Refused(_NO_PERMISSION)
    code = _code(letter)
    for is_down in (True, False):
        event = Quartz.CGEventCreateKeyboardEvent(None, code, is_down)
        Quartz.CGEventSetFlags(event, Quartz.kCGEventFlagMaskCommand)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


def _code(key: str) -> int:
    """Codes name places on a US keyboard, so a letter is looked for in the layout in use."""
    if len(key) > 1:
        return int(getattr(constants, f"kVK_{key}"))
    for code in _TYPING_KEYS:
        event = AppKit.NSEvent.eventWithCGEvent_(
            Quartz.CGEventCreateKeyboardEvent(None, code, True)
        )
        # With Command down, the non-Latin layouts give Latin letters.
        if event.charactersByApplyingModifiers_(AppKit.NSEventModifierFlagCommand) == key.lower():
            return code
    return int(getattr(constants, f"kVK_ANSI_{key}"))
