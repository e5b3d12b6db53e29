"""Spoken marks and digits, in the forms in which Whisper writes them."""

import pytest

from assistant.speech.punctuation import with_digits, with_punctuation


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("Are you coming question mark", "Are you coming?"),
        ("Are you coming? Question mark.", "Are you coming?"),
        ("Hello Peter comma how are you question mark?", "Hello Peter, how are you?"),
        ("It is late full stop. Go to bed, full-stop.", "It is late. Go to bed."),
        ("We leave at dawn period that was all period", "We leave at dawn. That was all."),
        ("I like tea. Semicolon, she likes coffee.", "I like tea; she likes coffee."),
        ("Here it is, colon. We leave now.", "Here it is: we leave now."),
        ("Well done, exclamation mark. Bye, comma, Anna.", "Well done! Bye, Anna."),
        ("I like that comma but not this period.", "I like that, but not this."),
        (
            "The price opened bracket before tax close bracket is fair.",
            "The price (before tax) is fair.",
        ),
        ("A pen open bracket a red one close bracket is lost.", "A pen (a red one) is lost."),
        ("Go, open parenthesis. If you can, close parenthesis.", "Go (if you can)."),
        ("They wrote, open quote, no entry-close quote on it.", "They wrote “no entry” on it."),
        ("It said, quote, keep out, unquote. Full stop.", "It said “keep out”."),
        ("Open quote why question mark close quote. Then he left.", "“why?” Then he left."),
        ("Question mark.", "?"),
        ("Comma. Thanks for coming.", ", thanks for coming."),
        ("Done period new paragraph", "Done. New paragraph"),
        ("It fell in that period comma then rose.", "It fell in that period, then rose."),
    ],
)
def test_names_become_marks(heard, written):
    assert with_punctuation(heard) == written


@pytest.mark.parametrize(
    "text",
    [
        "The trial period ends soon.",
        "I liked the trial period.",
        "It was built in the Victorian period.",
        "Nobody may leave during the voting period.",
        "We allow a 30-day period.",
        "Period costumes are on show.",
        "Each billing period, we send a note.",
        "Add an extra comma.",
        "Use comma-separated values.",
        "This comma is wrong.",
        "The car came to a complete full stop.",
        "That leaves a huge question mark.",
        "Colon cancer is common.",
        "They examined his colon.",
        "Their quote was too high, and I quote them often.",
        "He is quote unquote busy.",
        "He is, quote, unquote, busy.",
        "The colonel read periodicals.",
    ],
)
def test_names_that_are_words_stay(text):
    assert with_punctuation(text) == text


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("Dial oh two oh triple eight one.", "Dial 0208881."),
        ("It is 8 double 6-2, I think.", "It is 8662, I think."),
        ("Room three oh five", "Room 305"),
        ("Four four seven two.", "4472."),
        ("One, two, three, four, go!", None),
        ("Oh, two or three. Double one's pay.", None),
        ("They play 4-4-2.", None),
    ],
)
def test_digits_said_one_by_one_are_one_figure(heard, written):
    assert with_digits(heard) == (written or heard)
