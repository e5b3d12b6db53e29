"""The original and the result side by side, over the panel for one sentence."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QSplitter,
    QSplitterHandle,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from ui.colours import colours
from ui.review.controls import ReviewControls
from ui.widgets import Rule, scaled
from ui.writing.editor import Editor

_PANEL_SHARE, _TALLEST_PANEL = 0.47, 330  # of the height, and in pixels


class _Divider(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.contentsRect(), colours(self.palette()).border)


class _Splitter(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Divider(self.orientation(), self)


class Panes(QWidget):
    def __init__(
        self,
        editor: Editor,
        review: ReviewControls,
        bars: Sequence[QWidget],
        figures: Sequence[QWidget],
    ) -> None:
        """`bars` go below the editor, and `figures` in a line at the foot of its pane."""
        super().__init__()
        self._panel = review.view.panel
        buttons = review.view.doubtful_button, review.replace_button, review.copy_button
        height = review.copy_button.sizeHint().height()
        footer = QWidget()
        footer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(footer)
        row.setContentsMargins(24, 0, 4, 0)
        row.addStrut(height)
        for widget in figures:
            row.addWidget(widget)
        row.insertStretch(len(figures) - 1, 1)
        self.splitter = _Splitter(childrenCollapsible=False)
        self.splitter.addWidget(
            _pane(height, [_heading("Your text")], editor, *bars, Rule(), footer)
        )
        self.result_side = QStackedWidget()  # The welcome may take the result's place.
        self.result_side.addWidget(_pane(height, [_heading("Result"), *buttons], review.view))
        self.splitter.addWidget(self.result_side)
        self.splitter.setSizes([1000, 1000])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.splitter, 1)
        layout.addWidget(self._panel, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._panel.allow_height(min(round(_PANEL_SHARE * self.height()), _TALLEST_PANEL))


def _heading(text: str) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setFont(scaled(label.font(), 1, bold=True))
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label


def _pane(header_height: int, header: list[QWidget], body: QWidget, *below: QWidget) -> QWidget:
    pane = QWidget(autoFillBackground=True)
    pane.setBackgroundRole(QPalette.ColorRole.Base)
    row = QHBoxLayout()
    row.setContentsMargins(24, 6, 16, 6)
    row.setSpacing(8)
    row.addStrut(header_height)
    for widget in header:
        row.addWidget(widget, int(widget is header[0]))
    layout = QVBoxLayout(pane)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addLayout(row)
    layout.addWidget(Rule())
    layout.addWidget(body, 1)
    for widget in below:
        layout.addWidget(widget)
    return pane
