"""One style in the gallery, as a large button."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QVBoxLayout

from assistant.styles.pool import Style
from assistant.workers.style_messages import StylePreview
from ui.names import base_title, is_formal, title_of
from ui.styles.dialog_parts import push_button, text_label
from ui.widgets import click_once, paint_frame
from ui.wording import scores_in_words, sentence, warning_in_words


class Tile(QAbstractButton):
    """It shows the card's example until the user's own sentence has come."""

    pointed_at = Signal()
    retrain_asked = Signal(str, str)  # the style and the base

    def __init__(self, style: Style, *, is_in_use: bool, retrain_for: str | None) -> None:
        super().__init__()
        self.name = style.name
        title = title_of(style.name)
        self.wording = text_label(style.card.example.target, 1.1)
        self.note = text_label("Example" if style.card.example.target else "", 0.9)
        self.setAccessibleName(title)
        self.setAccessibleDescription(style.description)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A button's own policy would claim the height that its words have at no width.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.note.setForegroundRole(self.palette().ColorRole.PlaceholderText)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 10)
        layout.setSpacing(4)
        layout.addWidget(text_label(f"{title}  ·  in use" if is_in_use else title, bold=True))
        layout.addWidget(self.wording)
        layout.addStretch(1)
        layout.addWidget(self.note)
        self.retrain_button = None
        if retrain_for:
            self.retrain_button = push_button(f"Retrain for {base_title(retrain_for)}…")
            self.retrain_button.setAutoDefault(False)
            self.retrain_button.clicked.connect(
                lambda: self.retrain_asked.emit(self.name, retrain_for)
            )
            layout.addWidget(self.retrain_button, 0, Qt.AlignmentFlag.AlignLeft)

    def present(self, preview: StylePreview) -> None:
        if not (result := preview.result):
            self.wording.setText("No preview")
            self.note.setText(sentence(preview.problem))
        else:
            notes = [warning_in_words(warning, "This one") for warning in result.warnings]
            if result.output == result.source:
                notes.append("Your words, unchanged.")
            elif result.candidates:
                best, with_style = result.candidates[0], not is_formal(self.name)
                notes.append(" · ".join(scores_in_words(best, with_style=with_style)))
            self.wording.setText(" ".join(result.output.split()))
            self.note.setText("\n".join(notes))
        self.setAccessibleDescription(f"{self.wording.text()} {self.note.text()}")

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.Enter):
            self.pointed_at.emit()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter on the button within it comes here too.
        button = self.retrain_button
        click_once(button if button and button.hasFocus() else self, event)
