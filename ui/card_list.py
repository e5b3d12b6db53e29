"""The cards of the current suggestion. The same few widgets serve a document of any length."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from assistant.options import MAX_CANDIDATES
from assistant.results import SegmentResult
from ui.card import Card
from ui.widgets import plain_label
from ui.wording import sentence


class CardList(QScrollArea):
    picked = Signal(int)
    moved = Signal(int)  # by this many suggestions

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._result: SegmentResult | None = None
        self.setAccessibleName("Candidates")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notice = plain_label()
        self.cards = [Card(rank) for rank in range(1, MAX_CANDIDATES + 1)]

        content = QWidget()
        layout = QVBoxLayout(content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        layout.addWidget(self.notice)
        for index, card in enumerate(self.cards):
            card.clicked.connect(partial(self._pick, index))
            layout.addWidget(card)
        layout.addStretch(1)
        self.setWidget(content)

    def present(self, result: SegmentResult) -> None:
        if result is self._result:
            return
        self._result = result
        had_focus = self.hasFocus() or any(card.hasFocus() for card in self.cards)
        # A candidate's own warnings are on its card.
        on_card = result.candidates[0].warnings if result.candidates else ()
        notices = [sentence(w.message) for w in result.warnings if w not in on_card]
        self.notice.setText("\n".join(notices))
        self.notice.setVisible(bool(notices))
        for index, card in enumerate(self.cards):
            if index < len(result.candidates):
                card.present(result.source, result.candidates[index])
            card.setVisible(index < len(result.candidates))
        self.verticalScrollBar().setValue(0)
        if had_focus:
            self.focus_card(0)

    def focus_card(self, index: int) -> None:
        if self._result and self._result.candidates:
            card = self.cards[index % len(self._result.candidates)]
            card.setFocus()
            self.ensureWidgetVisible(card, 0, 0)
        else:
            self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = next((i for i, card in enumerate(self.cards) if card.hasFocus()), 0)
        match event.key():
            case Qt.Key.Key_Up:
                self.focus_card(focused - 1)
            case Qt.Key.Key_Down:
                self.focus_card(focused + 1)
            case Qt.Key.Key_Left:
                self.moved.emit(-1)
            case Qt.Key.Key_Right:
                self.moved.emit(1)
            case _:
                super().keyPressEvent(event)

    def _pick(self, index: int, checked: bool = False) -> None:
        self.picked.emit(index)
