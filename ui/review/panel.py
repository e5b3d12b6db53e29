"""The panel beside the editor: the current suggestion, or a message in its place."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from assistant.text.edits.revision import Revision
from ui.commands import Commands
from ui.names import is_formal
from ui.notes import Banner
from ui.progress import ProgressRow
from ui.review.card import Card
from ui.review.card_list import CardList
from ui.review.messages import message_for, problem_of
from ui.review.rewriting import Phase, Rewriting
from ui.widgets import button_for, keys, plain_label


class Panel(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setMinimumWidth(360)
        self.title = plain_label(1.2, bold=True)
        self.title.setMinimumHeight(28)
        self._steps = [
            button_for(commands.previous, "‹"),
            button_for(commands.next, "›"),
        ]
        for arrow in self._steps:
            arrow.setFixedWidth(34)
        self.reject_button = button_for(commands.reject, "Reject")
        self.more_button = button_for(commands.more, "More Rewrites")
        self.accept_all_button = button_for(commands.accept_all, "Accept All")
        self._verdicts = QWidget()
        self.problem = Banner()
        self.cards = CardList()
        self.glimpse = Card(1)
        self.glimpse.make_passive()
        self.body = plain_label(1.05)
        self.download_button = button_for(commands.download)
        self.decline_button = button_for(commands.decline)
        self.sample_button = button_for(commands.sample)
        self._message = QWidget()
        self._hint = plain_label(0.95)
        self._hint.setText(f"Click a rewrite to accept it, or press {keys('Ctrl+1')}, 2, 3…")
        self.note = plain_label(0.95)
        self.note.hide()
        self.progress = ProgressRow(commands.cancel)
        self._arrange()

    def present(self, rewriting: Rewriting, *, editor_empty: bool, problem: str = "") -> None:
        review = rewriting.review
        suggestion = review.current if review else None
        if review and suggestion:
            self.title.setText(f"Suggestion {suggestion.number:,} of {len(review.suggestions):,}")
            self.cards.present(suggestion, with_style=not is_formal(review.options.style))
        else:
            message = message_for(rewriting)
            self.title.setText(message.title)
            self.body.setText(message.body)
        if review and (glimpse := rewriting.glimpse):
            revision = Revision.between(glimpse.source, glimpse.candidate.text)
            self.glimpse.present(revision, glimpse.candidate, not is_formal(review.options.style))
        self.glimpse.setVisible(rewriting.glimpse is not None)
        for widget in (*self._steps, self.cards, self._verdicts):
            widget.setVisible(suggestion is not None)
        self._hint.setVisible(bool(suggestion and suggestion.candidates))
        self._message.setVisible(suggestion is None)
        self.download_button.setVisible(rewriting.phase is Phase.ASKING)
        self.decline_button.setVisible(rewriting.phase is Phase.ASKING)
        self.sample_button.setVisible(editor_empty and rewriting.phase is Phase.IDLE)
        problems = "\n".join(filter(None, (problem_of(rewriting.outcome), problem)))
        self.problem.setText(problems)
        self.problem.setVisible(bool(problems))
        self.progress.present(rewriting.progress)

    def add_below(self, widget: QWidget) -> None:
        self._layout.insertWidget(self._layout.indexOf(self.note), widget)

    def _arrange(self) -> None:
        header = QHBoxLayout()
        header.setSpacing(4)
        header.addWidget(self.title, 1)
        for button in self._steps:
            header.addWidget(button)

        buttons = QHBoxLayout()
        for button in (self.download_button, self.decline_button, self.sample_button):
            buttons.addWidget(button)
        buttons.addStretch(1)
        message = QVBoxLayout(self._message)
        message.setContentsMargins(0, 0, 0, 0)
        message.setSpacing(16)
        message.addWidget(self.glimpse)
        message.addWidget(self.body)
        message.addLayout(buttons)
        message.addStretch(1)

        verdicts = QHBoxLayout(self._verdicts)
        verdicts.setContentsMargins(0, 0, 0, 0)
        verdicts.addWidget(self.reject_button)
        verdicts.addWidget(self.more_button)
        verdicts.addStretch(1)
        verdicts.addWidget(self.accept_all_button)

        self._layout = layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 14, 16, 8)
        layout.setSpacing(10)
        layout.addLayout(header)
        layout.addWidget(self.problem)
        layout.addWidget(self.cards, 1)
        layout.addWidget(self._message, 1)
        for widget in (self._hint, self._verdicts, self.note, self.progress):
            layout.addWidget(widget)
