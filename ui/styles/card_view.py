"""A style's card: what it does, an example, and where it comes from."""

from PySide6.QtWidgets import QVBoxLayout

from assistant.models.added import is_backbone
from assistant.styles.pool import Style
from ui.bases import base_title, short_label
from ui.names import title_of
from ui.styles.dialog_parts import empty, text_label


class CardView(QVBoxLayout):
    def present(self, style: Style) -> None:
        empty(self)
        self.setSpacing(3)
        self.addWidget(text_label(title_of(style.name), 1.2, bold=True))
        self.addWidget(text_label(style.description))
        for heading, text in _facts(style):
            if text:
                self.addSpacing(8)
                self.addWidget(text_label(heading, 0.92, bold=True))
                self.addWidget(text_label(text, 0.92))
        self.addStretch(1)


def _facts(style: Style) -> list[tuple[str, str]]:
    card, example = style.card, style.card.example
    models = (
        base_title(b) + ("" if is_backbone(b) else f" ({short_label(b)})") for b in style.bases
    )
    return [
        ("Example", example.source and f"{example.source}\n→ {example.target}"),
        ("May change", ", ".join(card.may_change).capitalize()),
        ("Made for", "\n".join(models)),
        ("Data", card.data),
        ("Terms", card.terms),
    ]
