import pytest

from assistant.paths import RESOURCES
from tests.rewriting.conventions.parrot import offered, rewrite

SOURCE = "we gotta sort it"


def spelled(draft, before="", **settings):
    text = f"{before}\n\n{SOURCE}"
    return rewrite(text, {SOURCE: [draft]}, **settings).segments[-1].candidates[0].text


@pytest.mark.parametrize(
    ("american", "british"),
    [
        ("We must organize the center.", "We must organise the centre."),
        ("Color and flavor were canceled.", "Colour and flavour were cancelled."),
        ("We need the neighbor's authorization.", "We need the neighbour's authorisation."),
    ],
)
def test_a_chosen_spelling_converts_both_ways(american, british):
    assert spelled(american, spelling="uk") == british
    assert spelled(british, spelling="us") == american


@pytest.mark.parametrize("spelling", ["us", "uk"])
@pytest.mark.parametrize(
    "text",
    [
        "Check the cheque, tire, tyre, program, programme, meter, metre, story and storey.",
        "We draft a draught, license a licence, practice, practise, and prized the analyses.",
        "Labor Day found Mr. Gray, Ms Grey and the Labour Party at Pearl Harbor.",
        "Center for Defence Studies staff met us. Gray agreed. Labour won the vote.",
        'Set `color` or `colour`, text_color or color() at www.color.org to "my favorite colour".',
    ],
)
def test_names_protected_spans_and_words_of_two_senses_stay(text, spelling):
    assert rewrite(text, spelling=spelling).output == text


def test_glossary_words_keep_their_spelling():
    settings = {"terms": ["color bar"], "replace": {"hub": "center"}, "spelling": "uk"}
    assert spelled("The color bar has a color.", **settings) == "The color bar has a colour."
    assert rewrite("The hub is gray.", **settings).output == "The center is grey."


def test_a_chosen_spelling_reaches_a_sentence_that_is_left_alone():
    result = rewrite("The  color is\ngray.", spelling="uk")
    assert offered(result) == [result.output] == ["The  colour is\ngrey."]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("My neighbour likes the theatre and its humor.", "We must organise our favourite."),
        ("My neighbor likes the theater and its humour.", "We must organize our favorite."),
        ("Nothing shows it here.", "We must organize our favourite."),
        ("My neighbour likes the theater.", "We must organize our favourite."),
        ("We organise our favorite.", "We must organise our favorite."),
        ('Set `color` at Pearl Harbor to "gray".', "We must organize our favourite."),
    ],
)
def test_by_default_the_whole_text_decides(before, expected):
    assert spelled("We must organize our favourite.", before) == expected


def test_by_default_no_word_that_the_writer_typed_is_respelled():
    text = "My neighbour likes the theatre.\n\nwe gotta organize"
    assert rewrite(text).output == text
    result = rewrite(text, {"we gotta organize": ["We must organise."]})
    assert result.segments[1].output == "We must organize."


def test_candidates_that_differ_only_in_spelling_count_once():
    result = rewrite(SOURCE, {SOURCE: ["We must organize.", "We must organise."]}, spelling="us")
    assert offered(result) == ["We must organize."]


def test_no_word_is_in_two_pairs():
    words = (RESOURCES / "words" / "spellings.tsv").read_text("utf-8").split()
    assert len(words) == len(set(words)) > 3000
