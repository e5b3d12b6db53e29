"""The panel for one sentence: its ranked wordings, its single changes, and why it is marked."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from assistant.results import Candidate
from assistant.text.edits.diff import Change
from assistant.userdata.options import MAX_CANDIDATES
from ui.buttons import Button, Look
from ui.colours import colours, outlined
from ui.commands import ReviewActions
from ui.notes import Banner, hint
from ui.review.alternative import Alternative, Wording
from ui.review.messages import reasons, title_of_sentence
from ui.review.sentence import Decision, Sentence, Status, compare
from ui.widgets import plain_label, plain_tip, slim_scroll_bar
from ui.wording import scores_in_words, warning_in_words

_CHANGES_WIDTH = 230
_LONGEST_SHOWN = 1500  # characters; quoted mail may run to pages
_MARKS = frozenset(",.;:!?")
_PRESSES = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _VisibleBoxes(QStyledItemDelegate):
    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.palette = outlined(option.palette, colours(option.palette).muted)


class ChangeList(QListWidget):
    """A click anywhere on a change ticks or unticks it."""

    toggled = Signal(int)  # an index into the sentence's changes

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Single changes")
        self.setItemDelegate(_VisibleBoxes(self))
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self._changes: list[Change] = []
        self.itemClicked.connect(self._toggle)

    def present(self, sentence: Sentence) -> None:
        if sentence.changes != self._changes:
            self._changes = sentence.changes
            self.clear()
            for index, change in enumerate(self._changes):
                if change.changed:
                    lead = self._changes[index - 1].after if index else ""
                    item = QListWidgetItem(_describe(change, lead), self)
                    item.setToolTip(plain_tip(item.text()))
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                    item.setData(Qt.ItemDataRole.UserRole, index)
            self.setCurrentRow(0)
        for item in map(self.item, range(self.count())):
            is_skipped = item.data(Qt.ItemDataRole.UserRole) in sentence.skipped
            item.setCheckState(Qt.CheckState.Unchecked if is_skipped else Qt.CheckState.Checked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _PRESSES:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._toggle(self.currentItem())

    def _toggle(self, item: QListWidgetItem) -> None:
        self.toggled.emit(item.data(Qt.ItemDataRole.UserRole))


class _Reason(Banner):
    """Boxed only if it is a warning."""

    _is_warning = True

    def set_warning(self, is_warning: bool) -> None:
        self._is_warning = is_warning
        self.setMargin(7 if is_warning else 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (Banner if self._is_warning else QLabel).paintEvent(self, event)


class SentencePanel(QWidget):
    """The same few widgets serve a document of any length."""

    picked = Signal(int)

    def __init__(self, actions: ReviewActions) -> None:
        super().__init__()
        self.setAccessibleName("The sentence's alternatives")
        self._room = 0
        self._shown: tuple[Sentence, bool] | None = None
        self.title = plain_label(1.05, bold=True)
        self.reason = _Reason()
        self.approve_button = Button(actions.approve, "Looks Right", "check")
        self.more_button = Button(actions.more, "More Rewrites", "plus", Look.QUIET)
        self.original, self.own = Alternative(), Alternative()
        self.candidates = [Alternative() for _ in range(MAX_CANDIDATES)]
        self.waiting = hint("Looking for other wordings…")
        self.changes = ChangeList()
        self._changes_column = QWidget()
        self._scroll = QScrollArea(widgetResizable=True)
        self.original.clicked.connect(actions.keep.trigger)
        self.own.clicked.connect(actions.edit.trigger)
        for index, row in enumerate(self.candidates):
            row.clicked.connect(partial(self._announce, index))
        for row in (self.original, self.own, *self.candidates):
            row.stepped.connect(partial(self._step, row))
        self._arrange(actions)
        self.hide()

    @property
    def rows(self) -> list[Alternative]:
        return [row for row in (self.original, self.own, *self.candidates) if not row.isHidden()]

    def present(self, sentence: Sentence, *, with_style: bool) -> None:
        if self._shown == (sentence, with_style):
            return
        if not self._shown or self._shown[0].source != sentence.source:
            self._scroll.verticalScrollBar().setValue(0)
        self._shown = sentence, with_style
        self.title.setText(title_of_sentence(sentence))
        is_doubtful = sentence.status is Status.DOUBTFUL
        self.reason.setText(reasons(sentence))
        self.reason.set_warning(is_doubtful)
        self.reason.setVisible(bool(self.reason.text()))
        self.approve_button.setVisible(is_doubtful)
        self._scroll.setVisible(sentence.status is not Status.LEFT_ALONE)
        self.allow_height(self._room)
        self.more_button.setVisible(bool(sentence.candidates))
        self.changes.present(sentence)
        self._changes_column.setVisible(self.changes.count() > 0)

        source, is_kept = sentence.source[:_LONGEST_SHOWN], sentence.text == sentence.source
        notes = ["Your original" if is_kept else "Keep mine"]
        self.original.present(
            Wording(notes[0], "undo-2", [Change(source, source)], notes, is_in_use=is_kept)
        )
        self.own.setVisible(sentence.decision is Decision.EDITED)
        if sentence.decision is Decision.EDITED:
            changes = compare(source, sentence.text[:_LONGEST_SHOWN])
            notes = ["Not checked yet" if sentence.needs_check else "Your wording"]
            if sentence.scores:
                notes = scores_in_words(sentence.scores, with_style=with_style)
            self.own.present(Wording("Your wording", "", changes, notes, is_in_use=True))
        for index, row in enumerate(self.candidates):
            offered = sentence.candidates[index] if index < len(sentence.candidates) else None
            row.setVisible(offered is not None and offered.text != sentence.source)
            if offered:
                row.present(_wording(sentence, index, offered, with_style))

    def allow_height(self, room: int) -> None:
        """It takes all of that for any sentence with wordings, so that stepping moves nothing."""
        self._room, reason_only = room, 3 * self.more_button.sizeHint().height()
        self.setMaximumHeight(reason_only if self._scroll.isHidden() else room)

    def take_focus(self) -> None:
        if self._scroll.isHidden():
            self.setFocus()
            return
        self._focus(next((row for row in self.rows if row.isChecked()), self.original))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, colours(self.palette()).border)

    def _step(self, row: Alternative, step: int) -> None:
        self._focus(self.rows[(self.rows.index(row) + step) % len(self.rows)])

    def _focus(self, row: Alternative) -> None:
        row.setFocus()
        self._scroll.ensureWidgetVisible(row, 0, 0)

    def _announce(self, index: int, checked: bool = False) -> None:
        self.picked.emit(index)

    def _arrange(self, actions: ReviewActions) -> None:
        header = QHBoxLayout()
        header.setSpacing(2)
        header.addWidget(self.title, 1)
        header.addWidget(self.more_button)
        for action, icon in (
            (actions.previous, "chevron-left"),
            (actions.next, "chevron-right"),
            (actions.close, "x"),
        ):
            header.addWidget(Button(action, icon=icon, look=Look.QUIET))
        reason = QHBoxLayout()
        reason.setSpacing(8)
        reason.addWidget(self.reason, 1)
        reason.addWidget(self.approve_button)

        content = QWidget()
        rows = QVBoxLayout(content)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(2)
        for row in (self.original, self.own, *self.candidates):
            rows.addWidget(row)
        self.waiting.setContentsMargins(12, 6, 0, 0)
        rows.addWidget(self.waiting)
        rows.addStretch(1)
        self._scroll.setWidget(content)
        slim_scroll_bar(self._scroll)
        slim_scroll_bar(self.changes)
        self._scroll.setAccessibleName("Wordings")
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        changes = QVBoxLayout(self._changes_column)
        changes.setContentsMargins(0, 4, 0, 0)
        changes.setSpacing(2)
        changes.addWidget(hint("Untick a change to leave it out"))
        changes.addWidget(self.changes)
        self._changes_column.setFixedWidth(_CHANGES_WIDTH)
        body = QHBoxLayout()
        body.setSpacing(14)
        body.addWidget(self._scroll, 1)
        body.addWidget(self._changes_column)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 4, 16, 6)
        layout.setSpacing(4)
        layout.addLayout(header)
        layout.addLayout(reason)
        layout.addLayout(body, 1)


def _wording(sentence: Sentence, index: int, candidate: Candidate, with_style: bool) -> Wording:
    notes = scores_in_words(candidate, with_style=with_style)
    if sentence.is_remembered and index == 0:
        notes = ["You chose this before", *notes]
    is_in_use = candidate.text == sentence.text
    # The warnings of the wording in use are above the rows.
    warning = " ".join(warning_in_words(each, "This one") for each in candidate.warnings)
    return Wording(
        f"Rewrite {index + 1}",
        str(index + 1),
        compare(sentence.source, candidate.text),
        notes,
        "" if is_in_use and not sentence.is_approved else warning,
        is_in_use,
    )


def _describe(change: Change, lead: str) -> str:
    """`lead` is the text before it, whose last word shows where a mark of punctuation stands."""
    before, after = (
        " ".join(side[:_LONGEST_SHOWN].split()) for side in (change.before, change.after)
    )
    if lead[-1:].isalnum() and {before[:1], after[:1]} & _MARKS:
        word = lead.split()[-1]
        sides = (word + side[:_LONGEST_SHOWN] for side in (change.before, change.after))
        before, after = (" ".join(side.split()) for side in sides)
    if before and after:
        return f"{before} → {after}"
    if before or after:
        return f"Add “{after}”" if after else f"Remove “{before}”"
    return "Change the spacing"
