"""The gallery: every style's card, and the sentence being worked on in each style."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from assistant.models.added import is_backbone
from assistant.styles.pool import Style
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.style_messages import PreviewStyles, StylePreview
from ui.names import base_title, short_label, title_of
from ui.notes import Banner, Problem
from ui.progress import ProgressRow
from ui.styles.blend import FULL_STRENGTH, Blend
from ui.styles.dialog_parts import (
    button_row,
    empty,
    prepare,
    push_button,
    scrolling,
    spaced_grid,
    start_at,
    text_label,
)
from ui.styles.previews import Previews
from ui.styles.selection import StyleSelection
from ui.styles.tile import Tile
from ui.wording import download_offer

_COLUMNS = 2
_LONGEST_QUOTATION = 240  # characters
_STEPS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -_COLUMNS,
    Qt.Key.Key_Down: _COLUMNS,
}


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


class Gallery(QDialog):
    retrain_asked = Signal(str, str)  # the style and the base

    def __init__(
        self,
        selection: StyleSelection,
        worker: Worker,
        options: Options,
        text: str,
        caret: int,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._selection = selection
        strength = selection.blend.strength
        # By the blend that is asked for, which has the strength in it.
        self.tiles = {
            Blend(((name, 100),), strength).text: Tile(
                style,
                is_in_use=name in selection.blend.names,
                retrain_for=selection.base_to_retrain_for(name),
            )
            for name, style in selection.styles.items()
        }
        place = _near_words(text, caret)
        request = PreviewStyles(text, tuple(self.tiles), options, (place, place))
        self.previews = Previews(worker, request, self)
        self._at_strength = "" if strength == FULL_STRENGTH else f", at {strength}% strength"
        self.heading = text_label(
            "Your sentence in each style. Click one to use it."
            if text.strip()
            else "Write a sentence first to see it in each style. Click a style to use it."
        )
        self.card = CardView()
        self.problem = Problem()
        self.offer = Banner()
        stop = QAction("Stop", self)
        self.progress = ProgressRow(stop)
        self.download_button = push_button("&Download")
        close = push_button("Close")
        self._arrange(close)
        prepare(self, "Compare Styles", 980, 620)

        stop.triggered.connect(self.previews.cancel)
        close.clicked.connect(self.reject)
        self.download_button.clicked.connect(self.previews.install)
        self.finished.connect(self.previews.cancel)
        selection.relearned.connect(self.previews.renew)
        self.previews.changed.connect(self._present)
        self.previews.arrived.connect(self._show_preview)
        for tile in self.tiles.values():
            tile.clicked.connect(partial(self._pick, tile.name))
            tile.retrain_asked.connect(self.reject)
            tile.retrain_asked.connect(self.retrain_asked)
            tile.pointed_at.connect(partial(self.card.present, selection.styles[tile.name]))
            if tile.name == selection.blend.names[0]:
                self.card.present(selection.styles[tile.name])
                start_at(tile, self._area)
        self._present()

    def _arrange(self, close: QWidget) -> None:
        grid = spaced_grid(8, 8)
        for index, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(index, _COLUMNS))
            grid.setColumnStretch(index % _COLUMNS, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        self._area = scrolling("Styles", grid)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.installEventFilter(self)
        card = scrolling("The style's card", self.card)
        card.setFixedWidth(250)
        middle = QHBoxLayout()
        middle.addWidget(self._area, 1)
        middle.addWidget(card)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.heading)
        layout.addLayout(middle, 1)
        layout.addWidget(self.problem)
        layout.addWidget(self.offer)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        layout.addLayout(button_row(self.download_button, close, left=self.progress))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move among the tiles, where they would only scroll."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        tiles, focused = list(self.tiles.values()), self.focusWidget()
        if event.key() in _STEPS and isinstance(focused, Tile):
            index = tiles.index(focused) + _STEPS[event.key()]
            if 0 <= index < len(tiles):
                tiles[index].setFocus()
                self._area.ensureWidgetVisible(tiles[index], 0, 0)
            return True
        return False

    def _present(self) -> None:
        previews = self.previews
        if previews.download:
            self.offer.setText("\n".join(download_offer(previews.download)))
        self.offer.setVisible(previews.is_asking)
        self.download_button.setVisible(previews.is_asking)
        self.progress.present(previews.progress)
        self.problem.tell(previews.problem)

    def _show_preview(self, preview: StylePreview) -> None:
        self.tiles[preview.style].present(preview)
        if preview.result:
            source = shorten(preview.result.source, _LONGEST_QUOTATION, placeholder="…")
            self.heading.setText(
                f"“{source}” in each style{self._at_strength}. Click one to use it."
            )

    def _pick(self, name: str, checked: bool = False) -> None:
        self._selection.pick(name)
        self.accept()


def _near_words(text: str, caret: int) -> int:
    """From an empty line, the end of the words above it, or else the start of those below."""
    line = text[text.rfind("\n", 0, caret) + 1 :].partition("\n")[0]
    if line.strip():
        return caret
    return len(text[:caret].rstrip()) or len(text) - len(text.lstrip())
