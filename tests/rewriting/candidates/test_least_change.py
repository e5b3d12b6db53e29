import pytest

from assistant.rewriting.candidates.least_change import least_change


@pytest.mark.parametrize(
    ("source", "draft", "expected"),
    [
        ("i can't ask noor", "I asked Noor.", "I cannot ask Noor."),
        ("we're late!! they won't wait", "We wait.", "We are late! They will not wait."),
        ("why don't you come", "Come?", "Why don't you come?"),
        ("he'd left and it's gone", "He left.", "He'd left and it's gone."),
        ("[link1] isn't up", "It is up", "[link1] is not up"),
        ("iPhones break, e.g. mine.", "They break.", "iPhones break, e.g. mine."),
    ],
)
def test_only_what_has_one_reading_is_changed(source, draft, expected):
    assert least_change(source, draft) == expected
