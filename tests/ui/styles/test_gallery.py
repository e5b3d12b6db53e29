import pytest
from PySide6.QtWidgets import QApplication, QLabel

from ui.preferences import Preferences


def test_the_sentence_at_the_caret_is_previewed_and_enter_picks(launch, add_style, open_dialog):
    add_style("Judge", ["best"])
    writer = launch()
    writer.paste("😀 see u. thx\n\n")
    gallery = open_dialog(writer, "Ctrl+T")
    writer.wait_until(lambda: not gallery.progress.isVisible())
    assert gallery.heading.text().startswith("“thx” in each style")
    assert gallery.tiles["formal"].wording.text() == "Thank you."
    assert gallery.tiles["plain"].wording.text() == "[plain] Thank you."
    assert "made for the best model" in gallery.tiles["Judge"].note.text()

    writer.press("Down", "Right")
    name = list(gallery.tiles)[3]
    assert gallery.tiles[name].hasFocus()
    QApplication.processEvents()
    shown = [label.text() for label in gallery.findChildren(QLabel) if label.isVisible()]
    card = writer.window.styles.selection.styles[name].card
    assert {card.description, card.data, card.terms} <= set(shown)
    writer.press("Return")
    assert Preferences().options().style == name
    assert writer.text == "😀 see u. thx\n\n"


def test_previews_wait_for_consent_and_can_be_stopped(writer, tmp_path, open_dialog):
    (tmp_path / "missing").touch()
    writer.type("thx")
    gallery = open_dialog(writer, "Ctrl+T")
    writer.wait_until(gallery.download_button.isVisible)
    assert "1.2 GB" in gallery.offer.text()
    assert not (tmp_path / "child").exists()
    (tmp_path / "go").touch()
    writer.click(gallery.download_button)
    writer.wait_until(lambda: gallery.tiles["plain"].wording.text() == "[plain] Thank you.")
    writer.press("Esc")

    (tmp_path / "go").unlink()
    writer.editor.setPlainText("WAIT")
    gallery = open_dialog(writer, "Ctrl+T")
    writer.wait_until(lambda: gallery.progress.label.text() == "Previewing…")
    writer.click(gallery.progress.findChild(type(gallery.download_button)))
    assert not gallery.progress.isVisible()
    assert gallery.tiles["plain"].note.text() == "Example"
    writer.click(gallery.tiles["academic"])
    assert writer.window.toolbar.style_picker.currentText() == "Academic"


def test_without_text_it_shows_the_examples_and_starts_nothing(writer, open_dialog):
    gallery = open_dialog(writer, "Ctrl+T")
    example = writer.window.styles.selection.styles["formal"].card.example
    assert gallery.tiles["formal"].wording.text() == example.target
    assert gallery.previews.progress is None


@pytest.mark.parametrize("height", [250, 620])
def test_it_scrolls_as_far_as_the_last_tile_and_no_further(writer, open_dialog, height):
    gallery = open_dialog(writer, "Ctrl+T")
    gallery.resize(800, height)
    QApplication.processEvents()
    tiles = gallery.tiles.values()
    content = gallery.tiles["formal"].parentWidget()
    bottom = max(tile.geometry().bottom() for tile in tiles)
    assert bottom <= content.height() <= max(bottom + 20, content.parentWidget().height())
    assert all(tile.height() >= tile.heightForWidth(tile.width()) for tile in tiles)


def test_it_previews_the_sentence_that_is_open_and_not_the_carets(writer, open_dialog):
    writer.rewrite("thx. cant go.")
    writer.press("Shift+F8")
    gallery = open_dialog(writer, "Ctrl+T")
    writer.wait_until(lambda: "in each style. Click" in gallery.heading.text().partition("”")[2])
    assert gallery.heading.text().startswith("“cant go.”")
