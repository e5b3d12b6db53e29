"""When a phrase is read a second time, and what is taken from that."""

from unittest.mock import Mock

import pytest

from assistant.speech.reading import Reader, with_doubles
from assistant.speech.vocabulary import Vocabulary
from tests.speech.voice import speak


def read(phrases, *readings):
    """What comes of Whisper's `readings`, and whether each of them had a prompt."""
    transcriber = Mock(read=Mock(side_effect=[reading.split() for reading in readings]))
    reader = Reader(transcriber, Vocabulary(transcriber, []))
    texts = [" ".join(reader.read(None, ())) for _ in range(phrases)]
    return texts, [any(call.args[2:]) for call in transcriber.read.call_args_list]


def test_one_who_says_no_marks_is_read_once_with_no_prompt():
    said = ["He is calmer.", "The trial period ended in 2019."]
    assert read(2, *said) == (said, [False, False])


def test_after_one_spoken_mark_every_phrase_is_primed():
    said = ["Yes comma go full stop", "No comma stay"]
    assert read(2, "Yes calmer go full stop", *said) == (said, [False, True, True])


@pytest.mark.parametrize("primed", ["", "Punctuation", "Comma, colon, semicolon."])
def test_a_primed_reading_that_is_empty_or_recited_gives_way(primed):
    assert read(1, "Go full stop", primed, "Go full stop")[0] == ["Go full stop"]


def test_a_long_figure_is_checked_against_its_words():
    assert read(1, "Dial 5331.", "Dial double five three one.")[0] == ["Dial 5531."]


@pytest.mark.parametrize(
    ("heard", "spelled", "written"),
    [
        (
            "Ring 0255-3, then 12.",
            "Ring O-double-two-five-three then twelve",
            "Ring 02253, then 12.",
        ),
        ("It is 81 94.", "It is eight one triple nine four.", "It is 819994."),
        ("It is 8194.", "It is eight one five four.", None),
        ("It is 8119432.", "It is eight double one", None),
        ("It cost $4,400.", "It cost double four oh oh", None),
        ("Take 2500 now.", "Take double the toot now.", None),
    ],
)
def test_only_a_whole_run_with_double_or_triple_replaces_a_figure(heard, spelled, written):
    assert " ".join(with_doubles(heard.split(), spelled.split())) == (written or heard)


def test_whisper_can_be_made_to_spell_numbers_out(transcriber):
    phrase = transcriber.encode(speak("The number is twenty seven.")[:, 0])
    assert "27" in "".join(transcriber.read(phrase))
    assert "seven" in "".join(transcriber.read(phrase, figures=False))
