"""The real detector and the real Whisper, on synthesised speech."""

import runpy
from itertools import count

import numpy as np
import pytest
import torch

from assistant.errors import ModelError
from assistant.results import Fallback
from assistant.speech.files import transcribe_file
from assistant.speech.stream import Dictation
from assistant.speech.transcriber import Transcriber
from tests.paths import ROOT
from tests.speech.voice import save, silence, speak, words

RATE = 44_100


def fed(dictation, sound):
    return [p for at in range(0, len(sound), 4410) for p in dictation.feed(sound[at : at + 4410])]


def dictate(transcriber, sound, terms=()):
    dictation = Dictation(transcriber, RATE, sound.shape[1], terms)
    return [*fed(dictation, sound), *dictation.finish()]


def test_a_phrase_comes_at_its_pause_and_the_last_needs_none(transcriber):
    dictation = Dictation(transcriber, RATE, 2)
    sound = [speak("Thank you.", RATE, 2), silence(1.2, RATE, 2), speak("No.", RATE, 2)]
    assert [words(p) for p in fed(dictation, np.concatenate(sound))] == [["thank", "you"]]
    assert [words(p) for p in dictation.finish()] == [["no"]]


def test_quiet_speech_with_one_channel_inverted_and_a_command(transcriber):
    sound = speak("The meeting is on Friday. New paragraph. Please bring the report.", RATE, 2)
    (phrase,) = dictate(transcriber, sound * np.float32([0.002, -0.002]))
    assert [words(part) for part in phrase.split("\n\n")] == [
        words("the meeting is on friday"),
        words("please bring the report"),
    ]


def test_a_line_starts_with_a_capital_even_a_phrase_after_its_command(transcriber, monkeypatch):
    readings = iter(["dear Sam,", "new line", "thanks for", "the report"])
    monkeypatch.setattr(transcriber, "encode", lambda samples: None)
    monkeypatch.setattr(transcriber, "read", lambda *_: next(readings).split())
    sound = np.concatenate([speak("Thank you.", RATE), silence(1.2, RATE)] * 4)
    assert dictate(transcriber, sound) == ["Dear Sam,", "\n", "Thanks for", "the report"]


def test_in_a_file_a_spoken_mark_replaces_the_guess_before_it(transcriber):
    dictation = Dictation(transcriber, RATE, 1, live=False)
    readings = ["Are you coming.", "Question mark.", "I hope so."]
    pieces = [piece for reading in readings for piece in dictation._written(reading.split())]
    assert [*pieces, *dictation.finish()] == ["Are you coming", "?", "I hope so", "."]


def test_another_dictation_can_go_on_from_the_unwritten_sound(transcriber):
    first = Dictation(transcriber, RATE, 1)
    said = [speak("Thank you.", RATE), silence(1.2, RATE), speak("The meeting is on Friday.", RATE)]
    sound = np.concatenate(said)
    assert words("".join(fed(first, sound))) == ["thank", "you"]
    start = round(first.written_seconds * RATE)
    assert len(said[0]) < start < len(said[0]) + len(said[1])  # in the pause
    # Whisper is unsure of this voice's "the".
    assert words("".join(dictate(transcriber, sound[start:])))[1:] == words("meeting is on friday")


def test_a_speaker_who_never_pauses_loses_no_word(transcriber):
    text = (
        "the company will open another office in the city next summer because the number of "
        "customers is growing very quickly and we need more people to answer the telephone "
        "every morning and every evening"
    )
    phrases = dictate(transcriber, speak(text, RATE))
    assert len(phrases) == 2
    seam = words(phrases[0])[-3:] + words(phrases[1])[:3]
    assert " ".join(seam) in text


def test_stopping_drops_the_work_in_hand_and_no_words(transcriber):
    questions = count()
    dictation = Dictation(transcriber, RATE, 1, stopping=lambda: next(questions) > 1)
    assert not fed(dictation, speak("The meeting is on Friday, " * 6, RATE))
    assert next(questions) > 2
    assert words("".join(dictation.finish())).count("friday") == 6


def test_the_glossary_spells_a_name_and_adds_none(transcriber):
    sound = speak("Please send the report to Katherine.", RATE)
    (phrase,) = dictate(transcriber, sound, ["Inkshift", "Kathryn", "<|endoftext|>"])
    assert words(phrase)[-1] == "kathryn"
    assert len(words(phrase)) <= 6


def test_noise_gives_nothing_not_even_the_glossary(transcriber):
    noises = runpy.run_path(ROOT / "packaging/recipes/noises.py")["noises"]()
    heard = {
        name: dictate(transcriber, clip[:, None], ["Inkshift"]) for name, clip in noises.items()
    }
    assert heard == {name: [] for name in noises}


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot load the speech model"):
        Transcriber(tmp_path, "cpu")


@pytest.mark.parametrize("part", ["encoder", "decoder"])
def test_the_cpu_takes_over_from_a_gpu_that_runs_out(whisper_folder, tmp_path, part):
    def run_out(*_):
        raise torch.OutOfMemoryError("CUDA out of memory")

    transcriber = Transcriber(whisper_folder, "cpu:0")  # To Inkshift, that is another device.
    getattr(transcriber._model.model, part).register_forward_pre_hook(run_out)
    events = list(transcribe_file(save(tmp_path / "a.wav", speak("Thank you.")), transcriber))
    (fallback,) = (event for event in events if isinstance(event, Fallback))
    assert "on the CPU" in fallback.activity
    assert [words(event) for event in events if isinstance(event, str)] == [["thank", "you"]]
    assert transcriber.device == "cpu"
