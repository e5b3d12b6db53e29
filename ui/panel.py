"""The panel beside the editor: the current suggestion, or a message in its place."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ui.banner import Banner
from ui.card_list import CardList
from ui.commands import Commands
from ui.messages import message_for, problem_of
from ui.progress import ProgressRow
from ui.rewriting import Phase, Rewriting
from ui.widgets import button_for, keys, plain_label


class Panel(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setMinimumWidth(340)
        self.title = plain_label(1.2, bold=True)
        self.title.setMinimumHeight(28)
        self._steps = [
            button_for(commands.previous, "‹"),
            button_for(commands.next, "›"),
            button_for(commands.skip),
        ]
        for arrow in self._steps[:2]:
            arrow.setFixedWidth(34)
        self.problem = Banner()
        self.cards = CardList()
        self.body = plain_label(1.05)
        self.download_button = button_for(commands.download)
        self.decline_button = button_for(commands.cancel, "Not Now")
        self.decline_button.setAccessibleName("Not Now")
        self.sample_button = button_for(commands.sample)
        self._message = QWidget()
        self._hint = plain_label(0.95)
        self._hint.setText(f"Click a rewrite to use it, or press {keys('Ctrl+1')}, 2, 3…")
        self.note = plain_label(0.95)
        self.note.hide()
        self.progress = ProgressRow(commands.cancel)
        self._arrange()

    def present(self, rewriting: Rewriting, *, editor_empty: bool, problem: str = "") -> None:
        review = rewriting.review
        suggestion = review.current if review else None
        if review and suggestion:
            self.title.setText(f"Suggestion {suggestion.number:,} of {review.offered:,}")
            self.cards.present(suggestion.result)
        else:
            message = message_for(rewriting)
            self.title.setText(message.title)
            self.body.setText(message.body)
        for widget in (*self._steps, self.cards):
            widget.setVisible(suggestion is not None)
        self._hint.setVisible(bool(suggestion and suggestion.result.candidates))
        self._message.setVisible(suggestion is None)
        self.download_button.setVisible(rewriting.phase is Phase.ASKING)
        self.decline_button.setVisible(rewriting.phase is Phase.ASKING)
        self.sample_button.setVisible(editor_empty and rewriting.phase is Phase.IDLE)
        problems = "\n".join(filter(None, (problem_of(rewriting.outcome), problem)))
        self.problem.setText(problems)
        self.problem.setVisible(bool(problems))
        self.progress.present(rewriting.progress)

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
        message.addWidget(self.body)
        message.addLayout(buttons)
        message.addStretch(1)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 14, 16, 8)
        layout.setSpacing(10)
        layout.addLayout(header)
        layout.addWidget(self.problem)
        layout.addWidget(self.cards, 1)
        layout.addWidget(self._message, 1)
        for widget in (self._hint, self.note, self.progress):
            layout.addWidget(widget)
