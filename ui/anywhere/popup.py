"""A review of another program's selection, on a copy, by the window's own parts."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Finished
from ui.anywhere.picks import Picks
from ui.anywhere.popup_view import PopupView
from ui.review.choosing import Choosing
from ui.review.rewriting import Rewriting
from ui.review.suggestion import Suggestion


class Popup(QObject):
    """Emits `confirmed` or `dismissed` once for each `open`, and stays in sight until `close`."""

    confirmed = Signal(str, list)  # the whole text, and the choices that made it
    dismissed = Signal()

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.view = view = PopupView()
        self.rewriting = rewriting = Rewriting(view.editor, worker)
        self._picks = Picks(view.editor)
        self._choosing = choosing = Choosing(view.editor, rewriting, self._picks)
        self.is_open = False
        self._source = self._loaded = self._style = ""
        self._verb = "Replace"
        self._shown: Suggestion | None = None
        cards = view.cards
        for signal, slot in (
            (view.dismiss.triggered, self._dismiss),
            (view.confirm.triggered, self._confirm),
            (view.keep.triggered, choosing.reject),
            (view.accept_all.triggered, choosing.accept_all),
            (view.edit.triggered, lambda: self._edit(cards.pick)),
            (view.changes.triggered, lambda: self._list_changes(cards.pick)),
            (view.more.triggered, rewriting.widen),
            (view.stop.triggered, rewriting.cancel),
            (view.download.triggered, rewriting.install),
            (cards.picked, choosing.accept),
            (cards.moved, choosing.move),
            (cards.changes_asked, self._list_changes),
            (cards.edit_asked, self._edit),
            (cards.changes.decided, choosing.decide),
            (cards.wording.reworded, choosing.reword),
            (cards.wording.cancelled, choosing.stop_editing),
            (rewriting.changed, self._refresh),
            (choosing.changed, self._refresh),
            (rewriting.told, view.hint.setText),
            (choosing.told, view.hint.setText),
        ):
            signal.connect(slot)
        for pick, action in enumerate(view.accept):
            action.triggered.connect(partial(choosing.accept, pick))
        # A choice is recorded only after its change has been announced.
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self._confirm_if_done)

    def open(self, style: str, verb: str) -> None:
        """With nothing in it yet. `verb` is Replace or Copy."""
        self.close()
        self.is_open, self._style, self._verb = True, style, verb
        self._refresh()
        self.view.come_up()

    def rewrite(self, text: str, options: Options) -> None:
        if self.is_open:
            self.view.editor.load(text)
            self._source, self._loaded = text, self.view.editor.text()
            self.rewriting.start(options, None)

    def close(self) -> None:
        self.is_open = False
        self.view.hide()
        self.rewriting.clear()
        self._source = self._loaded = ""
        self.view.editor.load("")

    def _refresh(self) -> None:
        view, current = self.view, self._choosing.current
        focused = view.focusWidget()
        is_changed = view.editor.text() != self._loaded
        view.present(self.rewriting, self._style, self._verb, is_changed=is_changed)
        # Qt hands the keyboard to an arbitrary neighbour when the focused widget is hidden.
        if current is not self._shown or focused is not view.focusWidget() or not focused:
            (view.cards.take_focus if current else view.setFocus)()
        self._shown = current
        self._settled.start()

    def _confirm_if_done(self) -> None:
        review = self.rewriting.review
        is_done = review and review.suggestions and not review.pending
        # One who has gone elsewhere while the last sentences came must not be pulled back.
        if is_done and self.rewriting.outcome == Finished() and self.view.isActiveWindow():
            self._confirm()

    def _confirm(self) -> None:
        if self.is_open:
            self.is_open = False
            text = self.view.editor.text()
            if text == self._loaded:
                text = self._source
            elif "\r\n" in self._source:
                text = text.replace("\n", "\r\n")
            self.confirmed.emit(text, self._picks.choices())

    def _dismiss(self) -> None:
        if self.is_open:
            self.is_open = False
            self.dismissed.emit()

    def _edit(self, pick: int) -> None:
        self._choosing.edit(pick)
        self.view.cards.take_focus()

    def _list_changes(self, pick: int) -> None:
        self._choosing.toggle_changes(pick)
        self.view.cards.take_focus()
