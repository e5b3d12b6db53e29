"""The popup's widgets and keys."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QCursor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from assistant.text.edits.revision import Revision
from ui.anywhere.floating import Floating
from ui.names import is_formal
from ui.notes import Problem
from ui.progress import ProgressRow
from ui.review.card import Card
from ui.review.card_list import CardList
from ui.review.messages import message_for, problem_of
from ui.review.rewriting import Phase, Rewriting
from ui.widgets import button_for, keys, plain_label
from ui.wording import download_offer
from ui.writing.editor import Editor
from ui.writing.marks import Layer

_SIZE = QSize(560, 190)
_MOST_OF_SCREEN = 0.8
_GAP = QPoint(16, 20)  # from the pointer, so that no card comes up under it
_PREVIEW_LINES = 4


class PopupView(Floating):
    def __init__(self) -> None:
        super().__init__(Qt.WindowType.Dialog)
        self.setWindowTitle("Inkshift")
        self.setAccessibleName("Rewrites of the selection")
        self.dismiss = self._action("Cancel", "Esc")
        self.confirm = self._action("Replace")
        self.keep = self._action("Keep Mine", "Ctrl+J")
        self.accept_all = self._action("Accept All", "Ctrl+Return", "Ctrl+Enter")
        self.edit = self._action("Edit", "F2")
        self.changes = self._action("Changes", "F7")
        self.more = self._action("More", "F4")
        self.stop = self._action("Stop")
        self.download = self._action("Download")
        self.accept = [self._action(f"Accept Candidate {n}", str(n)) for n in range(1, 10)]

        self.title = plain_label(1.15, bold=True)
        self.problem = Problem()
        self.editor = Editor()
        self.editor.setAccessibleName("The selection, with what you have accepted")
        self.editor.setReadOnly(True)
        self.editor.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.editor.setFrameShape(Editor.Shape.StyledPanel)
        self.editor.setFont(self.font())
        self.editor.document().setDocumentMargin(8)
        self.editor.setFixedHeight(_PREVIEW_LINES * self.fontMetrics().lineSpacing() + 20)
        self.cards = CardList()
        self.glimpse = Card(1)
        self.glimpse.make_passive()
        self.body = plain_label()
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint = plain_label(0.92)
        self.progress = ProgressRow(self.stop)
        self.buttons = {
            action: button_for(action)
            for action in (self.keep, self.accept_all, self.download, self.confirm, self.dismiss)
        }
        self.buttons[self.download].setText("&Download")

        row = QHBoxLayout()
        row.addWidget(self.hint, 1)
        for button in self.buttons.values():
            row.addWidget(button)
        self._layout = layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.setSpacing(10)
        middle = self.editor, self.cards, self.glimpse, self.body
        for widget in (self.title, self.problem, *middle, self.progress):
            layout.addWidget(widget, int(widget in (self.cards, self.body)))
        layout.addLayout(row)

    def come_up(self) -> None:
        self.resize(_SIZE)
        self.move(QCursor.pos() + _GAP)
        self._fit()
        self.show()
        self.raise_()
        self.activateWindow()

    def present(self, rewriting: Rewriting, style: str, verb: str, *, is_changed: bool) -> None:
        """`verb` is what confirming does."""
        review, phase = rewriting.review, rewriting.phase
        current = review.current if review else None
        sentences = len(review.suggestions) + len(review.already_fine) if review else 0
        goes_on = phase is Phase.REWRITING and rewriting.progress and rewriting.progress.total > 1
        has_several = bool(sentences > 1 or goes_on)
        if review and current:
            place = f" · {current.number} of {len(review.suggestions)}" if has_several else ""
            self.title.setText(style + place)
            self.cards.present(current, with_style=not is_formal(review.options.style))
        elif phase is Phase.ASKING and rewriting.download:
            self.title.setText(message_for(rewriting).title)
            self.body.setText("\n\n".join(download_offer(rewriting.download)))
        else:
            message = message_for(rewriting)
            self.title.setText(message.title if rewriting.outcome else style)
            self.body.setText(message.body if rewriting.outcome else "")
        if review and (glimpse := rewriting.glimpse):
            revision = Revision.between(glimpse.source, glimpse.candidate.text)
            self.glimpse.present(revision, glimpse.candidate, not is_formal(review.options.style))
        self.glimpse.setVisible(current is None and rewriting.glimpse is not None)
        self.editor.marks.show(Layer.SENTENCE, [review.span(current)] if review and current else [])
        self.editor.setVisible(has_several)
        self.cards.setVisible(current is not None)
        self.body.setVisible(current is None)
        self.problem.tell(problem_of(rewriting.outcome))
        self.progress.present(rewriting.progress)

        self.buttons[self.confirm].setText(verb)
        self.buttons[self.confirm].setAccessibleName(verb)
        for action, is_offered in (
            (self.keep, current is not None and (has_several or not current.candidates)),
            (self.accept_all, current is not None and has_several),
            (self.download, phase is Phase.ASKING),
            (self.confirm, current is None and phase is Phase.IDLE and is_changed),
        ):
            action.setEnabled(is_offered)
            self.buttons[action].setVisible(is_offered)
        effect = "accepts" if has_several else {"Replace": "replaces", "Copy": "copies"}[verb]
        has_cards = current is not None and current.candidates
        self.hint.setText(f"{keys('Return')} {effect}, F2 edits" if has_cards else "")
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            focused = [action for action, button in self.buttons.items() if button.hasFocus()]
            (focused[0] if focused else self.confirm).trigger()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismiss.trigger()

    def _fit(self) -> None:
        """Grows to show every card, within the screen. Shrinking would move what is being read."""
        screen = QGuiApplication.screenAt(QCursor.pos()) or self.screen()
        room = (self.screen() if self.isVisible() else screen).availableGeometry()
        width, content = self.width(), self.cards.widget()
        needed = self._layout.totalHeightForWidth(width)
        if content and not self.cards.isHidden():
            margins = self._layout.contentsMargins()
            inside = width - margins.left() - margins.right()
            needed += content.heightForWidth(inside) - self.cards.sizeHint().height()
        height = min(needed, round(room.height() * _MOST_OF_SCREEN))
        if height > self.height() or not self.isVisible():
            self.resize(width, max(height, self.height()))
            frame = self.frameGeometry()
            left = min(frame.left(), room.right() - frame.width())
            top = min(frame.top(), room.bottom() - frame.height())
            self.move(max(left, room.left()), max(top, room.top()))

    def _action(self, text: str, *shortcuts: str) -> QAction:
        action = QAction(text, self, autoRepeat=False)
        action.setShortcuts([QKeySequence(shortcut) for shortcut in shortcuts])
        self.addAction(action)
        return action
