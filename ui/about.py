"""The About box: the version, where choices are kept, and the credits."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from assistant.paths import RESOURCES
from ui.widgets import plain_label


class About(QDialog):
    def __init__(self, privacy: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Inkshift")
        title = plain_label(1.4, bold=True)
        title.setText(f"Inkshift {version('inkshift')}")
        self.summary = plain_label()
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.summary.setText(
            "Inkshift changes how you sound, never what you said, and works offline.\n\n"
            f"{privacy}\nChoices > Forget Everything erases them."
        )
        self.credits = _credits()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (title, self.summary, self.credits, buttons):
            layout.addWidget(widget)
        self.resize(860, 600)


def _credits() -> QTextBrowser:
    view = QTextBrowser()
    view.setAccessibleName("Credits and terms")
    view.setMarkdown((RESOURCES / "credits.md").read_text("utf-8"))
    for table in view.document().rootFrame().childFrames():
        if isinstance(table, QTextTable):
            form = table.format()
            share = QTextLength(QTextLength.Type.PercentageLength, 98 / table.columns())
            form.setColumnWidthConstraints([share] * table.columns())
            form.setTopMargin(8)
            form.setBottomMargin(12)
            table.setFormat(form)
    return view
