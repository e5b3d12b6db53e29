from functools import cache
from pathlib import Path

import pytest

from assistant.rewriting.proofreading.advice import Kind
from assistant.rewriting.proofreading.proofreader import Proofreader
from assistant.text.segments.document import split
from assistant.text.segments.syntax import Syntax

CASES = Path(__file__).parents[2] / "cases"
SPELLING, GRAMMAR, INFORMAL = Kind
proofreader = cache(Proofreader)


def findings(text, spelling="auto", terms=(), outline=None):
    """The kind, words and first fix of each."""
    segments = split(text, terms, outline, is_whole=False)
    found = [each for segment in segments for each in proofreader(spelling).check(segment)]
    assert all(text[start:end] == advice.words for start, end, advice in found)
    return [(advice.kind, advice.words, *advice.fixes[:1]) for _, _, advice in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Please recieve it.", (SPELLING, "recieve", "receive")),
        ("The acommodation is ready.", (SPELLING, "acommodation", "accommodation")),
        ("Thnaks for the report.", (SPELLING, "Thnaks", "Thanks")),
        ("We meet on Wendesday.", (SPELLING, "Wendesday", "Wednesday")),
        ("That was unecessary.", (SPELLING, "unecessary", "unnecessary")),
        ("We dont agree.", (SPELLING, "dont", "don't")),
        ("We cant come.", (SPELLING, "cant", "can't")),
        ("She ate a apple.", (GRAMMAR, "a", "an")),
        ("He go to school.", (GRAMMAR, "go", "goes")),
        ("We could of gone.", (GRAMMAR, "could of", "could have")),
        ("She don't agree.", (GRAMMAR, "don't", "doesn't")),
        ("It is on the\nthe table.", (GRAMMAR, "the\nthe", "the")),
        ("Then i left.", (GRAMMAR, "i", "I")),
        ("The bus leaves when u arrive.", (INFORMAL, "u", "you")),
        ("We can’t attend.", (INFORMAL, "can’t", "cannot")),
        ("I'll attend.", (INFORMAL, "I'll", "I will")),
        ("The hotel is pricey.", (INFORMAL, "pricey", "expensive")),
        ("Don't you agree?", (INFORMAL, "Don't")),
        ("The pics are attached.", (INFORMAL, "pics")),
    ],
)
def test_the_words_at_fault_are_found_with_their_fix(text, expected):
    assert findings(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Siobhan Okonkwo met Mohammed al-Khalidy in Ouagadougou.",
        "The BiLSTM reads subword units from a treebank, as an RNN would.",
        "The de facto leader backed health care, pensions and non-public schools.",
        "Acme Stores Inc. is growing.",
        "Run `teh recieve` and see https://example.org/teh/recieve for an [@smith] entry.",
        'She wrote "i dont recieve alot" in her letter.',
        "> i dont recieve alot",
        "## notes on the plan",
    ],
)
def test_names_terms_and_what_is_not_the_writers_prose_are_left_alone(text):
    assert findings(text) == []


def test_correct_prose_has_at_most_one_underline_in_500_words():
    text = (CASES / "formal_prose.txt").read_text("utf-8")
    assert len(findings(text)) <= len(text.split()) / 500


def test_the_chosen_spelling_is_followed():
    text = "The colour of the theater in Pearl Harbor is in both analyses."
    assert findings(text) == []
    assert findings(text, "us") == [(SPELLING, "colour", "color")]
    assert findings(text, "uk") == [(SPELLING, "theater", "theatre")]
    assert findings("It is my favourit.", "uk") == [(SPELLING, "favourit", "favourite")]


def test_a_glossary_term_is_not_a_mistake():
    assert findings("Open recieve now.", terms=("recieve",)) == []


def test_places_and_fixes_allow_for_markup():
    text = "😀 See `code`  and **teh** [link](https://a.org/teh), the **the** end we beleive."
    assert [words for _, words, *_ in findings(text)] == ["😀", "teh", "beleive"]
    latex = "Some 5\\% of $x$ recieve it."
    assert findings(latex, outline=Syntax.LATEX) == [(SPELLING, "recieve", "receive")]
    html = "<p>R&amp;D staff can&#39;t come.</p>"
    assert findings(html, outline=Syntax.HTML) == [(INFORMAL, "can&#39;t", "cannot")]
