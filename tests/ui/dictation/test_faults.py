import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.workers.dictation.fakes import BUILT_IN, SPEAKERS
from ui.dictation import capture, session


def test_each_failure_to_start_is_explained_and_the_next_try_works(writer, speaker):
    def refusal():
        writer.press("F9")
        speaker.wait()
        assert not speaker.is_listening
        return speaker.problem

    speaker.set("no-portaudio", "no-model", "busy")
    assert "sudo apt install libportaudio2" in refusal()
    speaker.unset("no-portaudio")
    assert "“Built-in” could not be opened (Device unavailable)" in refusal()
    speaker.connect(SPEAKERS)
    assert refusal() == "No microphone was found; connect one and try again."
    speaker.connect(BUILT_IN)
    speaker.unset("no-model", "busy")
    speaker.dictate("One.")
    assert (writer.text, speaker.problem) == ("One.", "")


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        (["unplug", "hang"], "“Built-in” was unplugged"),
        (["fade"], "No sound is coming from “Built-in”"),
        (["crash"], "process ended unexpectedly"),
    ],
)
def test_a_fault_in_mid_sentence_keeps_what_was_said(writer, speaker, faults, cause):
    speaker.start()
    speaker.say("One.|Cut sho")
    speaker.wait_for_text("One.")
    speaker.set(*faults)
    speaker.wait()
    assert writer.text == "One. Cut sho"
    assert cause in speaker.problem
    speaker.unset(*faults)
    speaker.dictate("Priya.")
    assert (writer.text, speaker.problem) == ("One. Cut sho Priya.", "")


def test_a_sound_system_that_hangs_is_replaced(writer, speaker, monkeypatch):
    speaker.start()
    speaker.set("hang")
    speaker.say("One.|")
    speaker.wait_for_text("One.")
    with monkeypatch.context() as patch:
        patch.setattr(capture, "HANG_SECONDS", 0.5)
        speaker.stop()
    assert "stopped answering" in speaker.problem
    speaker.unset("hang")
    speaker.dictate("Two.")
    assert writer.text == "One. Two."


def test_muting_gaps_and_a_backlog_are_told(writer, speaker, monkeypatch):
    speaker.set("muted", "slow")
    speaker.start()
    writer.wait_until(lambda: "may be muted" in speaker.problem)
    speaker.unset("muted")
    speaker.say("One.")
    writer.wait_until(lambda: not speaker.problem)
    speaker.set("gap")
    writer.wait_until(lambda: "some sound was lost" in speaker.problem)
    monkeypatch.setattr(session, "MOST_MINUTES_BEHIND", 0.01)
    writer.wait_until(lambda: "Listening stopped" in speaker.problem)
    speaker.unset("slow")
    speaker.wait()
    assert writer.text == "One."


def test_what_was_said_survives_the_death_of_the_speech_process(writer, speaker):
    speaker.start()
    speaker.set("die")
    speaker.say("One.|Cut sho")
    writer.wait_until(lambda: not speaker.has("die"))
    speaker.say("rt.|Three")
    speaker.wait_for_text("One. Cut short.")
    speaker.controls.session.recognising._jobs._worker._process.kill()
    speaker.say(" and four.")
    speaker.stop()
    assert (writer.text, speaker.problem) == ("One. Cut short. Three and four.", "")


def test_a_change_to_the_cpu_is_told(writer, speaker):
    speaker.set("gpu-full")
    speaker.dictate("One.")
    assert (writer.text, speaker.problem) == ("One.", "Speech is recognised on the CPU.")


def test_the_microphone_is_released_when_the_model_dies_or_the_text_is_left(
    writer, speaker, dialogs
):
    speaker.start()
    speaker.say("CRASH")
    writer.wait_until(lambda: not speaker.has("open"))
    assert "ended unexpectedly" in speaker.problem
    assert "last words could not be written" in speaker.problem
    speaker.start()
    speaker.say("One.|Two")
    speaker.wait_for_text("One.")
    dialogs.answer = "Discard"
    writer.press("Ctrl+N")
    writer.wait_until(lambda: not speaker.has("open"))
    speaker.dictate("Three.")
    assert writer.text == "Three."


@pytest.mark.parametrize("keys", ["Ctrl+Q", "Ctrl+N"])
def test_leaving_the_text_asks_about_words_that_are_still_to_come(writer, speaker, dialogs, keys):
    speaker.set("slow")
    speaker.start()
    speaker.say("One.")
    dialogs.answer = "Wait"
    writer.press(keys)
    writer.wait_until(lambda: not speaker.has("open"))
    speaker.unset("slow")
    speaker.wait()
    (question,) = dialogs.said
    assert "not been written" in question
    assert (writer.text, writer.window.isVisible()) == ("One.", True)


def test_escape_held_down_stops_and_keeps_the_last_words(writer, speaker):
    speaker.start()
    speaker.say("One.")
    writer.press("Esc")
    repeat = QKeyEvent(
        QEvent.Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier, "", True
    )
    QApplication.sendEvent(writer.editor, repeat)
    speaker.wait()
    assert writer.text == "One."
