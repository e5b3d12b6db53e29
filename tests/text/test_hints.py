from assistant.models.prompt import Prompt
from assistant.text.hints import hints


def test_slang_and_lower_case_names_are_explained_once_and_in_order():
    assert hints("tell priya i'm skint, yes skint, so we're toast") == [
        ("priya", "Priya"),
        ("skint", "without money"),
        ("toast", "ruined?"),
    ]


def test_the_whole_prompt(tiny_base):
    """Every adapter is trained on this form."""
    prompt = Prompt(tiny_base)
    heading = "Each text is rewritten in another style, keeping every fact.\n"
    written = [prompt.text(prompt.preamble + prompt.request(s)) for s in ("so skint", "It is $5.")]
    assert written == [
        f"{heading}Terms: skint = without money\nBefore: so skint\nAfter:",
        f"{heading}\nBefore: It is $5.\nAfter:",
    ]
