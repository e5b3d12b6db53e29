import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QProgressBar,
    QRadioButton,
)

from assistant.paths import data_folder
from ui.colours import colours
from ui.state import WindowState

Role = QPalette.ColorRole


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(pair):
    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.fixture
def set_theme(qapp):
    def set_theme(paper, ink):
        palette = QPalette(QColor(paper))
        for role, colour in (
            (Role.Base, paper),
            (Role.Text, ink),
            (Role.Highlight, "#308cc6"),
            (Role.HighlightedText, "#ffffff"),
        ):
            palette.setColor(role, QColor(colour))
        QApplication.setPalette(palette)
        QApplication.processEvents()

    before = QApplication.palette()
    yield set_theme
    QApplication.setPalette(before)


def test_the_open_window_follows_the_theme_at_a_contrast_of_4_5(writer, set_theme):
    writer.rewrite("thx")
    QApplication.processEvents()
    for paper, ink in (("#2a2a2a", "#f0f0f0"), ("#ffffff", "#000000")):
        set_theme(paper, ink)
        palette = writer.editor.palette()
        c = colours(palette)
        assert writer.candidates[0].document.find("Thank").charFormat().foreground() == QColor(ink)
        assert writer.editor.extraSelections()[0].format.background() == c.sentence
        pairs = [(c.text, fill) for fill in (c.added, c.sentence, c.found, c.alert)]
        pairs += [(a, b) for a in (c.muted, c.removed, c.warning) for b in (c.paper, c.hover)]
        pairs += [(c.warning, c.alert), (c.paper, c.removed)]
        pairs += [(palette.color(Role.HighlightedText), palette.color(Role.Highlight))]
        pairs += [(palette.color(Role.PlaceholderText), QColor(paper))]
        assert min(map(contrast, pairs)) >= 4.5


def test_each_theme_is_legible_and_lasts(launch):
    writer = launch()
    for name, is_dark in (("dark", True), ("system", False), ("light", False), ("dark", True)):
        writer.window.themes.actions[name].trigger()
        QApplication.processEvents()
        palette = writer.editor.palette()
        c, of = colours(palette), palette.color
        assert (c.paper.lightness() < 128) == is_dark
        inks = c.text, c.muted, c.removed, c.warning, c.link, of(Role.Link), of(Role.WindowText)
        fills = c.paper, c.hover, c.alert, of(Role.Window), of(Role.Button), of(Role.ToolTipBase)
        pairs = [(ink, fill) for ink in inks for fill in fills]
        pairs += [(c.text, fill) for fill in (c.added, c.sentence, c.found)]
        pairs += [(of(Role.HighlightedText), c.accent), (of(Role.PlaceholderText), of(Role.Window))]
        assert min(map(contrast, pairs)) >= 4.5
    assert WindowState(data_folder() / "window.json").theme == "dark"
    QApplication.setPalette(QPalette(QColor("white")))
    assert launch().editor.palette().base().color().lightness() < 128


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_box_of_a_change_that_is_left_out_can_be_seen(writer, theme):
    writer.window.themes.actions[theme].trigger()
    writer.rewrite("cant go tmrw.")
    writer.press("F7", "Space", "Down")
    QApplication.processEvents()
    changes = writer.panel.changes
    row = changes.visualItemRect(changes.item(0))
    corner = changes.viewport().mapTo(writer.window, row.topLeft())
    box = writer.window.grab(QRect(corner, QSize(16, row.height()))).toImage()
    pixels = [box.pixelColor(x, y) for x in range(box.width()) for y in range(box.height())]
    assert max(contrast((pixel, pixels[0])) for pixel in pixels) >= 3


@pytest.mark.parametrize("kind", [QCheckBox, QRadioButton, QLineEdit])
def test_an_empty_box_in_a_dialog_can_be_seen(writer, kind):
    dialog = QDialog(writer.window)
    dialog.resize(kind(dialog).sizeHint())
    dialog.show()
    for theme in ("dark", "light"):
        writer.window.themes.actions[theme].trigger()
        dialog.setFocus()  # A box that has the keyboard is outlined in the accent colour.
        QApplication.processEvents()
        box, around = dialog.grab().toImage(), dialog.palette().window().color()
        pixels = [box.pixelColor(x, y) for x in range(box.width()) for y in range(box.height())]
        assert max(contrast((pixel, around)) for pixel in pixels) >= 3


def test_with_everything_open_the_controls_have_names_and_fit_1024_by_640(writer):
    writer.rewrite("cant make it tmrw RISKY")
    writer.press("F7")
    writer.press("Ctrl+H", "Ctrl+Shift+I")
    QApplication.processEvents()

    window = writer.window
    kinds = (QAbstractButton, QComboBox, QProgressBar, QLineEdit, QPlainTextEdit, QListWidget)
    parts = (window.centralWidget(), window.statusBar(), window.dialogs.insights)
    controls = [each for part in parts for kind in kinds for each in part.findChildren(kind)]
    assert [c for c in controls if c.isVisible() and not c.accessibleName()] == []
    assert window.size().toTuple() == (1024, 640)
    assert window.dialogs.insights.height() <= 640
