from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from assistant.speech.options import Microphone, SpeechSettings
from assistant.text.glossary import Glossary
from tests.workers.dictation.fakes import BUILT_IN, HEADSET
from ui.preferences import Preferences
from ui.review.rewriting import Phase
from ui.settings.dictation import DictationPage


def test_listening_shows_once_samples_arrive_and_phrases_come_while_speaking(writer, speaker):
    speaker.set("stall")
    writer.click(speaker.controls.button)
    writer.wait_until(lambda: speaker.has("open"))
    assert speaker.bar.state.text() == "Opening the microphone…"
    speaker.unset("stall")
    writer.wait_until(lambda: speaker.is_listening)
    assert speaker.controls.button.accessibleName() == "Stop Dictating"

    levels = []
    speaker.bar.meter.valueChanged.connect(levels.append)
    speaker.say("One.|Two.|Thr")
    speaker.wait_for_text("One. Two.")
    assert max(levels) > 45
    speaker.say("ee.")
    writer.click(speaker.controls.button)
    speaker.wait()
    assert writer.text == "One. Two. Three."
    assert not speaker.has("open")
    assert not speaker.bar.isVisible()
    assert writer.editor.hasFocus()

    speaker.start()
    speaker.say("Four.|Endless.")
    speaker.wait_for_text("One. Two. Three. Four.")
    speaker.stop()
    assert writer.text.endswith("Four. Endless.")

    speaker.start()
    writer.press("Esc")
    speaker.wait()
    assert writer.status == "No speech was heard."


def test_speech_is_kept_while_the_model_loads_and_a_rewrite_is_stuck(writer, speaker, tmp_path):
    preferences = Preferences()
    preferences.remember(replace(preferences.options(), glossary=Glossary(("Priya",))))
    speaker.prefer(model="small")
    writer.start("WAIT.")
    writer.wait_for(Phase.REWRITING)
    writer.press("End")
    speaker.set("slow")
    speaker.start()
    speaker.say("One.|Two.")
    writer.wait_until(lambda: "model loads" in speaker.bar.detail.text())
    writer.press("F9", "F9")
    writer.wait_until(lambda: speaker.is_listening)
    speaker.say("Three.")
    speaker.unset("slow")
    speaker.stop()
    assert writer.text == "WAIT. One. Two. Three."
    assert writer.review.rewriting.phase is Phase.REWRITING
    assert (tmp_path / "loaded").read_text() == "small Priya"


def test_hold_to_talk_listens_while_the_key_or_the_button_is_down(writer, speaker, qtbot):
    speaker.controls.actions.hold.trigger()
    qtbot.keyPress(writer.editor, Qt.Key.Key_F9)
    writer.wait_until(lambda: speaker.is_listening)
    repeat = QKeyEvent(
        QEvent.Type.KeyRelease, Qt.Key.Key_F9, Qt.KeyboardModifier.NoModifier, "", True
    )
    QApplication.sendEvent(writer.editor, repeat)
    assert speaker.is_listening
    speaker.say("One.")
    qtbot.keyRelease(writer.editor, Qt.Key.Key_F9)
    speaker.wait()

    qtbot.mousePress(speaker.controls.button, Qt.MouseButton.LeftButton)
    writer.wait_until(lambda: speaker.is_listening)
    speaker.say("Two.")
    qtbot.mouseRelease(speaker.controls.button, Qt.MouseButton.LeftButton)
    speaker.wait()
    assert writer.text == "One. Two."

    writer.press("Ctrl+Shift+M")
    speaker.wait()
    qtbot.keyPress(writer.editor, Qt.Key.Key_F9)
    writer.wait_until(lambda: speaker.is_listening)
    writer.press("Ctrl+Shift+I")
    speaker.wait()
    assert not speaker.has("open")


def test_words_follow_the_caret_until_the_stop_and_spare_what_the_user_does(writer, speaker):
    writer.paste("😀 Old. Ask about it.")
    writer.select("Old.")
    speaker.start()
    speaker.say("New.|")
    speaker.wait_for_text("😀 New. Ask about it.")

    writer.press("Right", "Right")
    speaker.say("Priya.|Then Noor.|")
    writer.wait_until(lambda: "Noor" in writer.text)
    assert writer.text == "😀 New. Ask Priya. Then Noor about it."

    writer.select("New.")
    speaker.say("Also.|")
    writer.wait_until(lambda: "New. Also. Ask" in writer.text)
    assert writer.editor.textCursor().selectedText() == "New."

    writer.press("End")
    speaker.say("Last.")
    writer.press("F9")
    writer.type("Typed")
    writer.press("Home")
    speaker.wait()
    assert writer.text.endswith("about it. Last. Typed")
    assert writer.editor.textCursor().position() == 0


def test_the_model_is_downloaded_only_with_consent(writer, speaker):
    bar = speaker.bar
    speaker.set("no-model", "offline")
    for answer in ("Esc", "Alt+O"):
        writer.press("F9")
        writer.wait_until(lambda: bar.offer.isVisible() and not speaker.has("open"))
        assert "290 MB" in bar.offer.text()
        writer.press(answer)
        speaker.wait()
    assert speaker.problem == "The network cannot be reached."
    assert speaker.has("no-model")

    speaker.unset("offline")
    speaker.set("slow")
    writer.press("F9")
    writer.wait_until(bar.offer.isVisible)
    writer.click(bar.download_button)
    writer.wait_until(lambda: bar.progress.label.text() == "Downloading… 25%")
    speaker.unset("slow")
    speaker.wait()
    assert writer.status == "The speech model is ready."
    speaker.dictate("One.")
    assert writer.text == "One."


def test_the_picker_finds_new_devices_and_an_absent_pick_gives_way(writer, speaker, tmp_path):
    actions = speaker.controls.actions

    def reopen_until(*titles):
        actions.menu.aboutToShow.emit()
        writer.wait_until(lambda: [a.text() for a in actions.picker.actions()][1:] == [*titles])

    reopen_until("Built-in")
    speaker.connect(HEADSET, BUILT_IN)
    reopen_until("R&&D <b>Headset", "Built-in")
    actions.picker.actions()[1].trigger()
    assert Preferences().speech().microphone == Microphone(HEADSET["name"], "ALSA")
    speaker.start()
    assert (tmp_path / "open").read_text() == HEADSET["name"]
    speaker.stop()

    speaker.connect(BUILT_IN)
    speaker.dictate("One.")
    assert writer.text == "One."
    assert "not connected, so “Built-in” is in use" in speaker.problem
    reopen_until("Built-in", "R&&D <b>Headset (not connected)")


def test_preferences_has_the_speech_settings(writer, speaker):
    writer.press("Ctrl+,")
    dialog = writer.window.dialogs.preferences
    writer.wait_until(dialog.isActiveWindow)
    page = dialog.findChild(DictationPage)
    dialog.pages.setCurrentWidget(page)
    writer.wait_until(lambda: page.microphone.count() == 2)
    page.microphone.setFocus()
    writer.press("Down", "Tab", "End", "Tab", "Space", "Tab", "Space")
    wanted = SpeechSettings("small", Microphone("Built-in", "ALSA"), True, True)
    assert Preferences().speech() == wanted
    assert speaker.controls.button.accessibleName() == "Hold to Talk"
