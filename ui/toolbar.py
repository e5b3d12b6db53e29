"""The one row above the text: the style, the microphone and Rewrite."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QWidget

from ui.buttons import Button, Look
from ui.colours import colours
from ui.commands import Commands
from ui.styles.picker import StylePicker
from ui.styles.selection import StyleSelection
from ui.writing.editor import Editor


class Toolbar(QWidget):
    def __init__(
        self,
        editor: Editor,
        commands: Commands,
        selection: StyleSelection,
        styles_menu: QMenu,
        microphone: QWidget,
    ) -> None:
        super().__init__()
        self._editor = editor
        self._styles_menu = styles_menu
        self.style_picker = StylePicker(selection)
        label = QLabel("&Style")
        label.setBuddy(self.style_picker)
        self.styles_button = Button(None, icon="sliders-horizontal", look=Look.QUIET)
        self.styles_button.setAccessibleName("More about styles")
        self.styles_button.setToolTip("Compare, blend and make styles")
        self.styles_button.clicked.connect(self._show_styles_menu)
        self.rewrite_button = Button(
            commands.rewrite, "Rewrite Selection", "sparkles", Look.PRIMARY
        )
        # The microphone must not move when a selection changes the label.
        self.rewrite_button.setFixedSize(self.rewrite_button.sizeHint())

        row = QHBoxLayout(self)
        row.setContentsMargins(24, 8, 16, 9)
        row.setSpacing(8)
        for widget in (label, self.style_picker, self.styles_button):
            row.addWidget(widget)
        row.addStretch(1)
        row.addWidget(microphone)
        row.addWidget(self.rewrite_button)
        self.setTabOrder(self.styles_button, microphone)
        self.setTabOrder(microphone, self.rewrite_button)
        # Qt does not announce a selection that ends with the text that it was in.
        for signal in (editor.selectionChanged, editor.textChanged):
            signal.connect(self._name_target)
        self._name_target()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, colours(self.palette()).border)

    def _name_target(self) -> None:
        has_selection = self._editor.textCursor().hasSelection()
        self.rewrite_button.setText("Rewrite Selection" if has_selection else "Rewrite")
        self.rewrite_button.setAccessibleName(self.rewrite_button.text())

    def _show_styles_menu(self) -> None:
        button = self.styles_button
        self._styles_menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
