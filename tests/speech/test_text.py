"""What is done to the words once Whisper has given them."""

import pytest

from assistant.speech.guards import is_invented, with_terms, without_loops
from assistant.speech.joining import joined
from assistant.speech.layout import with_layout
from assistant.speech.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("New line.", "\n"),
        ("Newline", "\n"),
        ("New paragraph. New line.", "\n\n\n"),
        ("Dear Sam, new line, thanks for coming.", "Dear Sam,\nThanks for coming."),
        ("That is all. New Paragraph. Yours, Ana", "That is all.\n\nYours, Ana"),
        ("milk new line eggs new line iPhone", "milk\nEggs\niPhone"),
        ("Look at this new line Thanks", "Look at this\nThanks"),
        ("Done. New line of course we can.", "Done.\nOf course we can."),
    ],
)
def test_commands_become_line_ends(heard, written):
    assert with_layout(heard) == written


@pytest.mark.parametrize(
    "text",
    [
        "We launched a new line of products.",
        "I wrote a new paragraph.",
        "Our exciting new line sells well.",
        "It is a brand new line.",
        "Acme's new line, sadly, failed.",
        "This new paragraph reads well.",
        "New line of business, same people.",
        "They renew line rentals and need new lines.",
        "She works at New Line Cinema.",
    ],
)
def test_a_line_that_is_spoken_of_stays(text):
    assert with_layout(text) == text


@pytest.mark.parametrize(
    ("before", "phrase", "inserted"),
    [
        ("", " Hello.", "Hello."),
        ("Hello.", "How are you?", " How are you?"),
        ("Hello. ", " How are you?", "How are you?"),
        ("Hello\n", "The end.", "The end."),
        ("Hello.", "\n\nThe end.", "\n\nThe end."),
        ("Hello", "", ""),
        ("(", "See below.", "See below."),
        ('He said "', "Go.", "Go."),
        ('He said "go."', "Then he left.", " Then he left."),
        ("I went to the", "Store.", " store."),
        ("Sadly, ", "It's late.", "it's late."),
        ("and then", "I left.", " I left."),
        ("I met", "Mark there.", " Mark there."),
        ("I saw", "Central Park.", " Central Park."),
        ("We use", "Slack daily.", " Slack daily."),
    ],
)
def test_phrases_join(before, phrase, inserted):
    assert joined(before, phrase, ["Slack"]) == inserted


def test_only_unsure_words_over_no_speech_are_dropped():
    assert is_invented("Thank you.", no_speech=0.9, log_probability=-1.3)
    assert is_invented("...", no_speech=0.1, log_probability=-0.1)
    assert not is_invented("Thank you.", no_speech=0.9, log_probability=-0.4)


def test_a_loop_is_cut_at_its_first_round():
    assert without_loops(("So we go on, " + "we go on " * 9).split()) == ["So", "we", "go", "on,"]
    assert without_loops(["very", "very", "good"]) == ["very", "very", "good"]


@pytest.mark.parametrize(
    ("plain", "prompted", "written"),
    [
        ("Ask Shivon today.", "Ask Siobhan today.", "Ask Siobhan today."),
        ("We use ink shift.", "We use Inkshift", "We use Inkshift."),
        ("Send it to Shivon's team.", "End it, Siobhan's, team.", "Send it to Siobhan's team."),
        ("Thank you.", "Thank you. Siobhan.", "Thank you."),
        ("Uh", "Inkshift, Siobhan.", "Uh"),
        ("", "Inkshift.", ""),
        ("Ask Shivon about the report.", "Ask Siobhan.", "Ask Siobhan about the report."),
    ],
)
def test_the_glossary_respells_and_is_never_echoed(plain, prompted, written):
    assert with_terms(plain.split(), prompted.split(), ["Inkshift", "Siobhan"]) == written.split()


class Reader:
    """Reads `plain` without a prompt, and `prompted` with one."""

    def __init__(self, plain="", prompted=""):
        self.plain, self.prompted, self.prompts = plain, prompted, []

    def count_tokens(self, text):
        return 3

    def read(self, phrase, lead, prompt=""):
        self.prompts.append(prompt)
        return (self.prompted if prompt else self.plain).split()


def test_a_recited_prompt_gives_way_to_the_plain_reading():
    assert Vocabulary(Reader("Yes.", "Yes. Inkshift."), ["Inkshift"]).read(None, ()) == ["Yes."]


def test_a_long_glossary_prompts_with_the_likeliest_terms():
    reader = Reader("Ask Kowalchik.", "Ask Kowalczyk.")
    terms = [f"Zed{number}" for number in range(5000)]
    terms.insert(2500, "Kowalczyk")
    assert Vocabulary(reader, terms).read(None, ()) == ["Ask", "Kowalczyk."]
    assert len(reader.prompts[-1]) < 400
    assert reader.prompts[-1].endswith("Kowalczyk.")


def test_terms_get_their_spelling_and_ordinary_words_keep_theirs():
    vocabulary = Vocabulary(Reader(), ["Inkshift", "PyTorch", "Slack", "GoTo", "C++", "IT"])
    assert vocabulary.respelled("Ink Shift's pytorch.") == "Inkshift's PyTorch."
    ordinary = "It is slack, so go to plan C. Ink. Shift."
    assert vocabulary.respelled(ordinary) == ordinary
