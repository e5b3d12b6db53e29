"""What Inkshift needs of X11, Windows or macOS to work in other programs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.userdata.preferences.anywhere import Shortcut
from ui.anywhere.steps import Refused, Steps
from ui.widgets import keys

MOST_CLIPBOARD_BYTES = 1_000_000_000


@dataclass(frozen=True)
class Target:
    """A window, by the system's handle. On macOS, a program, by its process id."""

    handle: int
    is_terminal: bool = False


class Clipboard(Protocol):
    def stamp(self) -> int:
        """Changes when another program copies something."""

    def is_ours(self) -> bool:
        """Whether it still has what `lend` or `restore` gave it."""

    def text(self) -> Steps[str]: ...

    def save(self) -> Steps[Any]:
        """Every format, in a form that only `restore` reads."""

    def restore(self, saved: Any) -> Steps[None]: ...

    def lend(self, text: str, target: Target, taken: Callable[[], object]) -> Steps[None]:
        """Holds `text`, and calls `taken` when `target` reads it."""

    def close(self) -> Steps[None]:
        """Sees that what it holds outlasts Inkshift."""


class Desktop(Protocol):
    """Its methods raise `Refused`. It hears only the shortcuts that it has bound."""

    @property
    def clipboard(self) -> Clipboard: ...

    def bind(self, shortcut: Shortcut, pressed: Callable[[], object]) -> None: ...

    def unbind(self) -> None:
        """Every shortcut."""

    def focused(self) -> Target | None: ...

    def activate(self, target: Target) -> None: ...

    def bring_forward(self, window_id: int) -> None:
        """Gives one of Inkshift's windows the keyboard, which Qt alone may be denied."""

    def probe(self, target: Target) -> Callable[[], bool]:
        """Comes true once `target` has caught up with what was sent to it, or is gone."""

    def keys_are_down(self) -> bool:
        """The mouse's buttons count as keys."""

    def selection(self, target: Target) -> Steps[str | None]:
        """None if only copying will tell."""

    def was_selected(self, target: Target, line: str) -> Steps[bool]:
        """Of a `line` just copied. With nothing selected, code editors copy the caret's line."""

    def press_copy(self) -> None: ...

    def press_paste(self, target: Target) -> None: ...

    def close(self) -> None: ...


def owned_by_another(shortcut: Shortcut) -> Refused:
    return Refused(f"{keys(str(shortcut))} belongs to another program; pick another shortcut")


def marks_empty_selection(contents: Iterable[bytes]) -> bool:
    """Whether one of the clipboard's formats is the note that VS Code and its kin add."""
    note = '"isFromEmptySelection":true'.encode("utf-16-le")
    return any(note in content for content in contents)


def require_room(size_bytes: int) -> None:
    if size_bytes > MOST_CLIPBOARD_BYTES:
        raise Refused("the clipboard holds over 1 GB, too much to put back; copy something smaller")
