"""Fixing what is underlined, by mouse and by keyboard."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from ui.preferences import Preferences
from ui.writing.marks import Layer


def place_of(writer, words):
    at = writer.editor.document().find(words).selectionStart() + 1
    return writer.editor.cursorRect(writer.editor.cursor_over(at, at)).center()


def click_word(writer, words):
    """Gives the card's buttons by name."""
    viewport = writer.editor.viewport()
    writer.qtbot.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=place_of(writer, words))
    card = writer.window.fixes.card
    return {each.accessibleName(): each for each in card.buttons if each.isVisible()}


def test_a_click_offers_the_fix_to_ignore_or_the_glossary(scored_writer):
    writer = scored_writer
    writer.paste("𝒜 We recieve a apple, gonna be asdfgh. The asdfgh is here tmrw.")
    assert writer.underlined == ["recieve", "a", "gonna", "asdfgh", "asdfgh", "tmrw"]
    assert click_word(writer, "apple") == {}

    buttons = click_word(writer, "recieve")
    assert list(buttons) == ["receive", "Ignore", "Add to Glossary"]
    assert writer.editor.hasFocus()
    writer.click(buttons["receive"])
    assert writer.text.startswith("𝒜 We receive a apple")
    writer.press("Ctrl+Z")
    assert "recieve" in writer.underlined

    writer.click(click_word(writer, "gonna")["Ignore"])
    writer.click(click_word(writer, "asdfgh")["Add to Glossary"])
    assert writer.underlined == ["recieve", "a", "tmrw"]
    assert writer.window.gauge.label.text().endswith("3 underlines")
    assert Preferences().options().glossary.terms == ("asdfgh",)

    click_word(writer, "tmrw")
    writer.press("Esc")
    assert not writer.window.fixes.card.isVisible()
    writer.editor.customContextMenuRequested.emit(place_of(writer, "tmrw"))
    menu = writer.window.edit_menu.context_menu
    menu.close()
    menu.actions()[0].trigger()
    assert writer.text.endswith("here tomorrow.")


def test_the_keyboard_steps_through_the_underlines_and_fixes_them(scored_writer):
    writer, card = scored_writer, scored_writer.window.fixes.card
    writer.paste("We recieve it tbh, and it's here.\n\n" + "Fine.\n" * 60 + "He go home.")
    assert writer.underlined == ["go"]
    writer.press("Ctrl+.", "Return")  # from the end to the first
    assert writer.text.startswith("We receive it")
    writer.press("Ctrl+.", "Ctrl+.", "Right", "Return")
    assert writer.text.startswith("We receive it tbh, and it has here.")
    writer.press("Ctrl+.")
    assert writer.window.rect().contains(card.geometry())
    writer.press("Esc")
    assert (card.isVisible(), writer.editor.hasFocus()) == (False, True)
    writer.press("Ctrl+.", "Return")
    assert writer.text.endswith("He goes home.")

    writer.editor.setPlainText("It is done.")
    assert writer.underlined == []
    writer.press("Ctrl+.")
    assert writer.status == "Nothing is underlined."


def test_a_word_being_typed_and_quoted_mail_are_not_underlined(scored_writer):
    writer = scored_writer
    writer.paste("> i dont recieve it\n\nThe")
    writer.type(" acommodation")
    assert writer.underlined == []
    assert writer.marked(Layer.LEFT_ALONE) == ["> i dont recieve it"]
    place = place_of(writer, "dont")
    QApplication.sendEvent(writer.editor.viewport(), QHelpEvent(QEvent.Type.ToolTip, place, place))
    assert "Quoted from someone else" in QToolTip.text()
    QToolTip.hideText()
    writer.type(" ")
    assert writer.underlined == ["acommodation"]
