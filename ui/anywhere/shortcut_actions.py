"""What each shortcut does, from the key press to the text in the other program."""

import os
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QWidget

from ui.anywhere.clipboard_transfer import ClipboardTransfer
from ui.anywhere.desktops.desktop import Desktop, Target
from ui.anywhere.floating import Note
from ui.anywhere.listening import Listening
from ui.anywhere.popup import Popup
from ui.anywhere.services import WindowServices
from ui.anywhere.steps import Refused, Stepper, Steps, until
from ui.review.review import Review
from ui.widgets import keys
from ui.wording import sentence
from ui.writing.rich_text import clipboard_data

MOST_CHARACTERS = 20_000
_SLOW_MILLISECONDS = 2000
_SHOWING_SECONDS = 1
_CLICK_SECONDS = 60  # for the user to give the popup the keyboard, where the desktop has not
_OFFER_SECONDS = 0.5
_OVERDUE = (
    "The other program has not taken the text: it may be busy, or not editable there. The text "
    "stays on the clipboard until it does"
)


class ShortcutActions(QObject):
    """With no `desktop`, the popup reads the selection itself and copies its result."""

    resulted = Signal()

    def __init__(self, services: WindowServices, desktop: Desktop | None, parent: QObject) -> None:
        super().__init__(parent)
        self.note = Note()
        self.popup = Popup(services.worker, services.styles)
        self.listening = Listening(services.dictation, self)
        self.stepper = Stepper(self)
        self.transfer = ClipboardTransfer(desktop, self) if desktop else None
        self._services = services
        self._desktop = desktop
        self._origin: Target | None = None  # of the popup's text
        self._destination: Target | None = None  # of the dictation
        self._selected = self._result = ""
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        for signal, slot in (
            (self._slow.timeout, lambda: self.note.offer("Reading the selection", "", None)),
            (self.popup.confirmed, self._confirm),
            (self.popup.dismissed, self._dismiss),
            (self.listening.stopped, self._note_destination),
            (self.listening.ended, self._send_words),
            (self.listening.interrupted, self._keep_words),
            (services.recording.saved, self._tell_unsaved),
            (self.stepper.refused, self.note.tell),
        ):
            signal.connect(slot)
        if transfer := self.transfer:
            remedy = transfer.give_back
            transfer.overdue.connect(
                partial(self.note.offer, _OVERDUE, "Restore Clipboard", remedy)
            )
            transfer.returned.connect(partial(self.note.withdraw, remedy))
            transfer.refused.connect(self.note.tell)

    def rewrite(self) -> None:
        active = self._own_active_window()
        if active is self._services.window:
            self._services.commands.rewrite.trigger()
        elif not (active or self.stepper.is_busy):
            self.note.hide()
            self.stepper.add(self._fetch() if self._desktop else self._fetch_unaided())

    def dictate(self) -> None:
        dictation = self._services.dictation
        if self.listening.is_active and self.listening.session.live:
            self.listening.session.stop()
        elif self.listening.is_active:
            self.note.tell("your last words are still being written; press again in a moment")
        elif dictation.session.live or self._own_active_window() is self._services.window:
            dictation.actions.dictate.trigger()
        elif dictation.session.is_busy:
            self.note.tell("Inkshift's window is still busy with a dictation")
        else:
            self.note.hide()
            shortcut = keys(self._services.preferences.anywhere().dictate_keys)
            self.listening.start(f"Speak, then press {shortcut} again.")

    def copy_result(self) -> None:
        if self.transfer:
            self.transfer.forget()
        QApplication.clipboard().setMimeData(clipboard_data(self._result, formatted=True))

    def cancel(self) -> None:
        self.listening.cancel()
        self.popup.put_away()
        self.note.hide()

    def close(self) -> None:
        self.cancel()
        self.stepper.clear()
        if self.transfer:
            self.transfer.close()
        for widget in (self.note, self.popup, self.listening.strip):
            widget.deleteLater()

    def _own_active_window(self) -> QWidget | None:
        """Qt is late to learn that the keyboard has left, so the desktop has the last word."""
        active: QWidget | None = QApplication.activeWindow()
        if active and self._desktop and (target := self._desktop.focused()):
            return active if target.handle in (active.winId(), os.getpid()) else None
        return active

    def _fetch(self) -> Steps[None]:
        assert self._desktop
        assert self.transfer
        if not (target := self._desktop.focused()):
            raise Refused("no program has the keyboard; select some text first")
        self._slow.start()
        try:
            text = _fit_to_rewrite((yield from self.transfer.read(target)))
        finally:
            self._slow.stop()
        self.note.hide()
        self._origin, self._selected = target, text
        # A terminal's selection is what it has shown, which pasting does not replace.
        self._open(can_replace=not target.is_terminal)
        self.popup.rewrite(text)
        window = self.popup.windowHandle()
        if (yield from until(window.isExposed, _SHOWING_SECONDS)):
            self._desktop.bring_forward(window.winId())

    def _fetch_unaided(self) -> Steps[None]:
        """Wayland shows the selection only to the window that has the keyboard."""
        popup, clipboard = self.popup, QApplication.clipboard()

        def text() -> str:
            return clipboard.text(QClipboard.Mode.Selection) or clipboard.text()

        self._origin = None
        self._open(can_replace=False, message="Click here to rewrite what is selected or copied.")
        try:
            yield from until(lambda: popup.isActiveWindow() or not popup.is_open, _CLICK_SECONDS)
            if not popup.is_open:
                return
            if not popup.isActiveWindow():
                raise Refused("the desktop did not give the popup the keyboard")
            yield from until(text, _OFFER_SECONDS)
            self._selected = _fit_to_rewrite(text())
        except Refused:
            self.popup.put_away()
            raise
        self.popup.rewrite(self._selected)

    def _open(self, *, can_replace: bool, message: str = "") -> None:
        self._services.styles.refresh()  # The command line may have removed the style.
        self.popup.open(can_replace=can_replace, message=message)

    def _confirm(self, text: str, review: Review, only_copies: bool) -> None:
        self._services.recording.record(review)
        if text == self._selected and not only_copies:
            self._dismiss()
            return
        self._keep(text)
        if self._origin and not only_copies:
            self.stepper.add(self._offering_copy(self._replace(self._origin, self._selected, text)))
        else:
            self.copy_result()
            self._dismiss()
            self.note.tell("The rewrite is on the clipboard, for you to paste")

    def _dismiss(self) -> None:
        self.stepper.add(self._go_back())

    def _go_back(self) -> Steps[None]:
        yield from self._leave_popup()
        if self._desktop and self._origin:
            self._desktop.activate(self._origin)

    def _leave_popup(self) -> Steps[None]:
        """Not while Enter is down, or it would repeat in the other program."""
        try:
            if self.transfer:
                yield from self.transfer.wait_for_keys()
        except Refused:
            self.popup.put_away()
            raise
        self.popup.put_away()

    def _replace(self, target: Target, selected: str, text: str) -> Steps[None]:
        assert self.transfer
        yield from self._leave_popup()
        yield from self.transfer.replace(target, selected, text)

    def _note_destination(self) -> None:
        is_elsewhere = not self._own_active_window()
        self._destination = self._desktop.focused() if self._desktop and is_elsewhere else None

    def _send_words(self, words: str, message: str) -> None:
        if message:
            self.note.tell(message)
        if not words:
            return
        self._keep(words)
        if not (self.transfer and self._destination):
            self._offer_copy("no other program was ready for your words")
        else:
            # A line end would run a command.
            line = " ".join(words.split()) if self._destination.is_terminal else words
            # What is beside the caret cannot be seen, so the space for the next words is left.
            spaced = line if line[-1:].isspace() else f"{line} "
            self.stepper.add(self._offering_copy(self.transfer.paste(self._destination, spaced)))

    def _keep_words(self, words: str) -> None:
        self._keep(words)
        self._offer_copy("the window's dictation has taken over, so your words were not sent")

    def _keep(self, result: str) -> None:
        self._result = result
        self.resulted.emit()

    def _offering_copy(self, steps: Steps[None]) -> Steps[None]:
        try:
            yield from steps
        except Refused as refusal:
            self._offer_copy(str(refusal))

    def _offer_copy(self, cause: str) -> None:
        message = f"{sentence(cause)} You can copy the text and paste it yourself."
        self.note.offer(message, "Copy", self.copy_result)

    def _tell_unsaved(self, problem: str) -> None:
        if problem and not self._services.window.isActiveWindow():
            self.note.tell(f"your choices were not kept: {problem}")


def _fit_to_rewrite(text: str) -> str:
    if not text.strip():
        raise Refused("no text is selected; select some, and try again")
    if len(text) > MOST_CHARACTERS:
        raise Refused(
            f"the selection has {len(text):,} characters, and the popup takes "
            f"{MOST_CHARACTERS:,}; select less, or use the window"
        )
    return text
