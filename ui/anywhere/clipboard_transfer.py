"""Carries text out of and into another program by way of the clipboard, and puts that back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ui.anywhere.desktops.desktop import Desktop, Target
from ui.anywhere.steps import Refused, Stepper, Steps, finish, until

KEYS_SECONDS = 10
BUSY_SECONDS = 30
OVERDUE_SECONDS = 4
_LATE_SECONDS = 8  # for which a copy that has not come is still looked out for
_ATTEMPTS = 4
_FOCUS_SECONDS = 3
_LAST_SECONDS = 1  # that quitting waits for a target
_QUIET_SECONDS = 0.4  # a browser copies in another process, and one paste may read several times


@dataclass(eq=False)
class _PendingPaste:
    """Text that is on the clipboard in place of the user's own contents."""

    text: str = field(repr=False)
    target: Target
    saved: Any = field(repr=False)
    is_sent: bool = False
    is_taken: bool = False


class ClipboardTransfer(QObject):
    """No length of time makes it safe to put the clipboard back. Only the target's read does."""

    overdue = Signal()  # the target has not read the text, so it is still on the clipboard
    returned = Signal()
    refused = Signal(str)

    def __init__(self, desktop: Desktop, parent: QObject) -> None:
        super().__init__(parent)
        self._desktop = desktop
        self._clipboard = desktop.clipboard
        self._pending: _PendingPaste | None = None
        self._returning = Stepper(self)
        self._returning.refused.connect(self.refused)
        self._checking = Stepper(self)
        self._watching = Stepper(self)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(lambda: self._checking.add(self._remind()))

    def wait_for_keys(self) -> Steps[None]:
        """A key that is still down would join the keys that are sent, or repeat in the target."""
        if not (yield from until(lambda: not self._desktop.keys_are_down(), KEYS_SECONDS)):
            raise Refused("a key is being held down; let go of it and try again")

    def read(self, target: Target, *, expected: str | None = None) -> Steps[str]:
        """What is selected in `target`, which has the keyboard."""
        if (selected := (yield from self._desktop.selection(target))) is not None:
            return selected
        saved = yield from self._save_clipboard(target)
        stamp = self._clipboard.stamp()
        self._desktop.press_copy()

        def has_copied() -> bool:
            return self._clipboard.stamp() != stamp

        answers = yield from self._wait_for_target(target, has_copied)
        if not (answers and (yield from until(has_copied, 2 * _QUIET_SECONDS))):
            self._watching.add(self._undo_late_copy(target, has_copied, saved))
            if answers:
                return ""
            raise Refused("the other program does not answer")
        self._require_focus(target)  # Otherwise it is the user who has copied something.
        try:
            text = yield from self._clipboard.text()
            is_doubtful = text != expected and text.endswith("\n") and text.count("\n") == 1
            if is_doubtful and not (yield from self._desktop.was_selected(target, text)):
                text = ""
        except Refused:
            yield from self._clipboard.restore(saved)
            raise
        yield from self._clipboard.restore(saved)
        return text

    def replace(self, target: Target, selected: str, text: str) -> Steps[None]:
        """Only if `selected` still is."""
        self._desktop.activate(target)
        if not (yield from until(lambda: self._desktop.focused() == target, _FOCUS_SECONDS)):
            raise Refused("the window that the text came from is closed or out of reach")
        if (yield from self.read(target, expected=selected)) != selected:
            raise Refused("the selection has changed, so nothing was replaced")
        yield from self.paste(target, text)

    def paste(self, target: Target, text: str) -> Steps[None]:
        self._pending = pending = _PendingPaste(
            text, target, (yield from self._save_clipboard(target))
        )
        try:
            yield from self._clipboard.lend(text, target, self._hear_taken)
            yield from self.wait_for_keys()
            self._require_focus(target)
            pending.is_sent = True
            self._desktop.press_paste(target)
        except Refused:
            yield from self._give_back()
            raise
        self._due.start(round(OVERDUE_SECONDS * 1000))

    def give_back(self) -> None:
        """The user has asked for it, whether or not the target has had the text."""
        self._returning.clear()
        self._returning.add(self._give_back())

    def forget(self) -> None:
        """The user has put something else on the clipboard."""
        self._watching.clear()
        self._pending = None
        self._due.stop()

    def close(self) -> None:
        self._watching.clear()
        self._returning.clear()
        self._checking.clear()
        self._due.stop()
        with suppress(Refused):
            finish(self._return_at_last())
            finish(self._clipboard.close())

    def _save_clipboard(self, target: Target) -> Steps[Any]:
        """Saves the clipboard. Keys may be sent at once afterwards."""
        self._watching.clear()
        if pending := self._pending:
            self._returning.clear()
            self._checking.clear()
            self._due.stop()
            if not (yield from self._return_when_safe(pending)):
                raise Refused("the program that was given the last text does not answer")
        for _ in range(_ATTEMPTS):
            stamp = self._clipboard.stamp()
            saved = yield from self._clipboard.save()
            yield from self.wait_for_keys()
            if self._clipboard.stamp() == stamp:
                self._require_focus(target)
                return saved
        raise Refused("another program keeps changing the clipboard")

    def _undo_late_copy(
        self, target: Target, has_copied: Callable[[], bool], saved: Any
    ) -> Steps[None]:
        """Once the user has pressed anything or gone elsewhere, a copy may be their own."""

        def has_acted() -> bool:
            return self._desktop.keys_are_down() or self._desktop.focused() != target

        has_answered = self._desktop.probe(target)
        yield from until(lambda: has_acted() or has_copied() or has_answered(), 2 * BUSY_SECONDS)
        yield from until(lambda: has_acted() or has_copied(), _LATE_SECONDS)
        if has_copied() and not has_acted():
            yield from self._clipboard.text()  # It waits until the target has finished writing.
            yield from self._clipboard.restore(saved)

    def _require_focus(self, target: Target) -> None:
        if self._desktop.focused() != target:
            raise Refused("another window has the keyboard now, so nothing was changed")

    def _hear_taken(self) -> None:
        if (pending := self._pending) and pending.is_sent:
            pending.is_taken = True
            self._returning.clear()
            self._returning.add(self._return_when_safe(pending))

    def _return_when_safe(self, pending: _PendingPaste) -> Steps[bool]:
        # A target may read when the clipboard changes, and come to the keys much later.
        if not (yield from self._wait_for_target(pending.target, lambda: False)):
            return False
        if self._pending is pending:
            yield from self._give_back()
        return True

    def _return_at_last(self) -> Steps[None]:
        """A target that answers and has not read the text is not going to."""
        pending = self._pending
        if not (pending and self._clipboard.is_ours()):
            return
        if pending.is_taken or (
            yield from self._wait_for_target(pending.target, lambda: False, _LAST_SECONDS)
        ):
            yield from self._clipboard.restore(pending.saved)

    def _wait_for_target(
        self, target: Target, is_done: Callable[[], bool], seconds: float = 0
    ) -> Steps[bool]:
        """False if `target` hangs. It is asked twice, since an answer may overtake the keys."""

        def ask() -> Steps[bool]:
            has_answered = self._desktop.probe(target)
            return until(lambda: is_done() or has_answered(), seconds or BUSY_SECONDS)

        for _ in range(2):
            if not (yield from ask()):
                return False
            if (yield from until(is_done, _QUIET_SECONDS)):
                break
        return True

    def _give_back(self) -> Steps[None]:
        if pending := self._pending:
            self._due.stop()
            self._checking.clear()
            if (yield from self._still_holds(pending)):
                yield from self._clipboard.restore(pending.saved)
            self.forget()
            self.returned.emit()

    def _remind(self) -> Steps[None]:
        if (pending := self._pending) and (yield from self._still_holds(pending)):
            self.overdue.emit()
        else:
            self.forget()

    def _still_holds(self, pending: _PendingPaste) -> Steps[bool]:
        """Some clipboard managers take over whatever is copied. The user's own copy stays."""
        try:
            if self._clipboard.is_ours():
                return True
            return (yield from self._clipboard.text()).splitlines() == pending.text.splitlines()
        except Refused:
            return False
