import pytest

from assistant.userdata.choices.afterwards import wording_after

ACCEPTED = "I went home and slept."


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("I went home. Then I slept.", "I went home. Then I slept."),
        ("I went to Dr. Li and slept.", "I went to Dr. Li and slept."),
        ("I walked home and slept! The rest can wait.", "I walked home and slept!"),
        ("Hello Ana.\nI went home and napped. ", "I went home and napped."),
        (f"{ACCEPTED} I went home and ate.", ACCEPTED),
        ("Budget figures follow.", ACCEPTED),
        (" ", ACCEPTED),
    ],
)
def test_only_what_became_of_the_sentence_counts(text, wording):
    assert wording_after(ACCEPTED, text) == wording
