"""The cards of the current suggestion. The same few widgets serve a document of any length."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from assistant.text.edits.revision import Revision
from assistant.userdata.options import MAX_CANDIDATES
from ui.review.card import Card
from ui.review.change_list import ChangeList
from ui.review.suggestion import Suggestion
from ui.review.wording_box import WordingBox
from ui.widgets import plain_label
from ui.wording import sentence


class CardList(QScrollArea):
    picked = Signal(int)
    changes_asked = Signal(int)
    edit_asked = Signal(int)
    moved = Signal(int)  # by this many suggestions

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.suggestion: Suggestion | None = None
        self._shown: object = None
        self.setAccessibleName("Candidates")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notice = plain_label()
        self.cards = [Card(rank) for rank in range(1, MAX_CANDIDATES + 1)]
        self.changes = ChangeList()
        self.wording = WordingBox()
        self.wording.accepted.connect(self._accept_wording)
        self.changes.walked.connect(self.reveal_work)

        content = QWidget()
        self._layout = QVBoxLayout(content)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(8)
        for widget in (self.notice, *self.cards, self.changes, self.wording):
            self._layout.addWidget(widget)
        self._layout.addStretch(1)
        self.setWidget(content)
        for index, card in enumerate(self.cards):
            for button, signal in (
                (card, self.picked),
                (card.changes_button, self.changes_asked),
                (card.edit_button, self.edit_asked),
            ):
                button.clicked.connect(partial(_announce, signal, index))

    @property
    def pick(self) -> int:
        """The candidate that the keyboard is on, or else the one being worked on."""
        focused = self.window().focusWidget()
        holders = (i for i, card in enumerate(self.cards) if focused and card.isAncestorOf(focused))
        return next(holders, self.suggestion.stage.pick if self.suggestion else 0)

    def present(self, suggestion: Suggestion, *, with_style: bool) -> None:
        result, stage, is_editing = (
            suggestion.result,
            suggestion.stage,
            suggestion.wording is not None,
        )
        if self._shown == (suggestion, result, stage, is_editing):
            return
        self._shown = suggestion, result, stage, is_editing
        if suggestion is not self.suggestion:
            self.verticalScrollBar().setValue(0)
        self.suggestion = suggestion

        # A candidate's own warnings are on its card.
        on_card = result.candidates[0].warnings if result.candidates else ()
        notices = [sentence(w.message) for w in result.warnings if w not in on_card]
        self.notice.setText("\n".join(notices))
        self.notice.setVisible(bool(notices))
        for index, card in enumerate(self.cards):
            if index < len(result.candidates):
                revision = stage.revision if index == stage.pick else None
                candidate = result.candidates[index]
                revision = revision or Revision.between(stage.text, candidate.text)
                card.present(revision, candidate, with_style)
            card.setVisible(index < len(result.candidates))

        if suggestion.wording is not None:
            self.wording.present(suggestion.wording)
        self.changes.present(stage.revision or Revision(()))
        has_changes = bool(stage.revision and stage.revision.undecided)
        for widget, is_open in (
            (self.wording, is_editing),
            (self.changes, has_changes and not is_editing),
        ):
            self._layout.removeWidget(widget)
            self._layout.insertWidget(self._layout.indexOf(self.cards[stage.pick]) + 1, widget)
            widget.setVisible(is_open)

    def take_focus(self) -> None:
        if self.wording.isVisible():
            self.wording.box.setFocus()
        elif self.changes.isVisible():
            self.changes.take_focus()
        else:
            self._focus_card(self.suggestion.stage.pick if self.suggestion else 0)
        self.reveal_work()

    def reveal_work(self) -> None:
        """Scroll to the box or the changes that have opened, once they have been laid out."""
        QTimer.singleShot(0, self, self._reveal_work)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Up:
                self._focus_card(self.pick - 1)
            case Qt.Key.Key_Down:
                self._focus_card(self.pick + 1)
            case Qt.Key.Key_Left if not self.wording.box.hasFocus():
                self.moved.emit(-1)
            case Qt.Key.Key_Right if not self.wording.box.hasFocus():
                self.moved.emit(1)
            case _:
                super().keyPressEvent(event)

    def _focus_card(self, index: int) -> None:
        if self.suggestion and self.suggestion.candidates:
            card = self.cards[index % len(self.suggestion.candidates)]
            card.setFocus()
            self.ensureWidgetVisible(card, 0, 0)
        else:
            self.setFocus()

    def _reveal_work(self) -> None:
        for widget in (self.wording, self.changes):
            if widget.isVisible():
                focused = widget.focusWidget()
                self.ensureWidgetVisible(
                    focused if focused and focused.hasFocus() else widget, 0, 40
                )

    def _accept_wording(self) -> None:
        if self.suggestion:
            self.picked.emit(self.suggestion.stage.pick)


def _announce(signal: SignalInstance, index: int, checked: bool = False) -> None:
    signal.emit(index)
