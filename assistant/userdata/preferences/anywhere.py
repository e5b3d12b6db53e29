"""How to work in other programs."""

import re
from dataclasses import dataclass

from assistant.errors import InputError

MODIFIERS = ("Ctrl", "Alt", "Shift", "Meta")  # as Qt names them: on macOS, Ctrl is Command

_FUNCTION_KEY = re.compile(r"F(?:[1-9]|1[0-9]|20)")
_TYPING_KEY = re.compile(r"[A-Z0-9]|Space")
_EDITING = ("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Z", "Ctrl+Shift+V")


@dataclass(frozen=True)
class Shortcut:
    modifiers: frozenset[str]
    key: str

    @classmethod
    def parse(cls, text: str) -> "Shortcut":
        *modifiers, key = text.split("+")
        is_typed = _TYPING_KEY.fullmatch(key)
        if not (is_typed or _FUNCTION_KEY.fullmatch(key)) or set(modifiers) - set(MODIFIERS):
            raise InputError(
                f"“{text}” cannot be a shortcut; end it with a letter from A to Z, a digit, "
                "Space, or F1 to F20"
            )
        shortcut = cls(frozenset(modifiers), key)
        if (is_typed and shortcut.modifiers <= {"Shift"}) or str(shortcut) in _EDITING:
            raise InputError(f"“{text}” cannot be a shortcut, since every program needs it")
        return shortcut

    def __str__(self) -> str:
        return "+".join([*(name for name in MODIFIERS if name in self.modifiers), self.key])


@dataclass(frozen=True)
class AnywhereSettings:
    enabled: bool = False  # the others count only while this is on
    tray: bool = True
    # Function keys are in every layout, while Ctrl+Alt with a letter types a character in many.
    rewrite_keys: str = "Ctrl+Shift+F8"  # nothing, for no shortcut
    dictate_keys: str = "Ctrl+Shift+F9"

    def __post_init__(self) -> None:
        given = [Shortcut.parse(text) for text in (self.rewrite_keys, self.dictate_keys) if text]
        if len(set(given)) < len(given):
            raise InputError("rewriting and dictating need different shortcuts")
