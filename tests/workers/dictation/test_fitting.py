import pytest

from assistant.workers.dictation.fitting import fitted


@pytest.mark.parametrize(
    ("text", "phrase", "result"),
    [
        ("|", "Hello.", "Hello."),
        ("One.|Three.", "Two.", "One. Two. Three."),
        ("One. | Three.", "Two.", "One. Two. Three."),
        ("One.|\nThree.", "Two.", "One. Two.\nThree."),
        ("|cant make it", "Hello.", "Hello. cant make it"),
        ("Ask |about it.", "Priya.", "Ask Priya about it."),
        ("Ask |Then go.", "Priya.", "Ask Priya. Then go."),
        ("Go to the|", "Kitchen now.", "Go to the kitchen now."),
        ("Ask|, then go.", "Priya.", "Ask Priya, then go."),
        ("Did you ask|?", "Priya?", "Did you ask Priya?"),
        ("(|)", "Priya", "(Priya)"),
        ("One.|Two.", "\n", "One.\nTwo."),
        ('|"Quoted."', "One.", 'One. "Quoted."'),
    ],
)
def test_a_phrase_fits_on_both_sides(text, phrase, result):
    before, after = text.split("|")
    fit = fitted(before, phrase, after)
    assert before + fit.words + fit.space + after == result
