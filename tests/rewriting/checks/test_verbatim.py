import pytest

from assistant.rewriting.checks.verbatim import departures


@pytest.mark.parametrize(
    ("source", "candidate"),
    [
        ("um so we're gonna, you know, paint it", "We're gonna paint it."),
        ("I, I left the, the gate open", "I left the gate open."),
        ("meet at the bank no wait the library at 3", "Meet at the library at 3."),
        ("we could go we should go by train", "We should go by train."),
        ("shut it when you, when you go", "Shut it when you go."),
        ("th-the roof leaks", "The roof leaks."),
        ("", ""),
    ],
)
def test_fillers_false_starts_and_slips_may_go(source, candidate):
    assert departures(source, candidate) == ()


@pytest.mark.parametrize(
    ("source", "candidate", "message"),
    [
        ("come at 2 no wait 3 unless it rains", "Come at 3.", "leaves out “unless it rains”"),
        ("um the old blue van broke down", "The van broke down.", "leaves out “old blue”"),
        ("uh we're gonna paint it", "We're going to paint it.", "adds the words “going to”"),
    ],
)
def test_any_other_change_of_words_is_named(source, candidate, message):
    assert [notice.message for notice in departures(source, candidate)] == [message]
