"""The guide, the list of keys and the welcome."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QTextDocument

from assistant.paths import data_folder


def test_the_guide_opens_and_its_links_and_pictures_work(writer):
    writer.press("F1")
    pages = writer.window.help.guide.pages
    assert pages.isVisible()
    assert pages.toPlainText().startswith("The Inkshift guide")
    pages.anchorClicked.emit(QUrl("rewrite.md"))
    assert pages.toPlainText().startswith("Rewrite a message")
    name = pages.document().find("\ufffc").charFormat().toImageFormat().name()
    assert not pages.document().resource(QTextDocument.ResourceType.ImageResource, name).isNull()
    pages.anchorClicked.emit(QUrl("../reference/formats.md#stored-data"))
    assert "|" not in pages.toPlainText().splitlines()
    assert pages.verticalScrollBar().value() > 0
    pages.backward()
    assert pages.toPlainText().startswith("Rewrite a message")


def test_every_command_with_a_key_is_listed(writer):
    writer.window.commands.keys.trigger()
    listed = writer.window.help.guide.pages.toPlainText().splitlines()
    actions = [each for each in writer.window.findChildren(QAction) if each.shortcuts()]
    names = {action.iconText().removesuffix("…") for action in actions} - {"Back"}
    assert len(names) > 30
    assert names <= set(listed)
    assert listed[listed.index("Fix Next Underline") + 1].endswith(".")


def test_the_welcome_says_what_is_downloaded_and_stored_and_comes_once(launch, tmp_path):
    (tmp_path / "missing").touch()
    writer = launch()
    writer.window.welcome_once()
    welcome = writer.window.help.welcome
    writer.wait_until(lambda: "1.2 GB" in welcome.downloads.text())
    assert str(data_folder()) in welcome.stored.text()
    assert writer.editor.hasFocus()
    assert welcome.verticalScrollBar().maximum() == 0

    (tmp_path / "missing").unlink()
    writer.click(welcome.sample_button)
    writer.wait_for()
    assert writer.result
    assert not welcome.isVisible()

    writer.editor.document().setModified(False)
    writer.window.close()
    again = launch().window
    again.welcome_once()
    assert again.help.welcome is None
