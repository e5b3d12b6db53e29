import pytest

from assistant.paths import RESOURCES
from assistant.text.words.informal import informal_words
from assistant.text.words.line import Line
from assistant.text.words.slang import slang, with_idioms_explained


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("They dragged their feet again", ["dragged their feet"]),
        ("stop draggin ur feet", ["draggin ur feet"]),
        ("She threw the new intern under the bus.", ["threw the new intern under the bus"]),
        ("Ana's skint and I'm knackered", ["skint", "knackered"]),
        ("He threw it, and it rolled under the bus.", []),
        ("He don't care, and she doesn't mind.", ["He don't"]),
        ("She threw that intern right under the bus.", ["threw that intern right under the bus"]),
        ("Ms Quid chaired the re-org.", []),
        ("The committee approved the revised budget.", []),
    ],
)
def test_terms_are_found_in_any_form_but_not_across_clauses_or_in_names(text, found):
    assert [term.text for term in slang(Line(text)) if not term.ambiguous] == found


def test_a_meaning_takes_the_words_of_its_slot():
    (term,) = slang(Line("She threw Ana under the bus."))
    assert term.meanings == ("blame Ana unfairly",)


def test_a_term_that_may_be_literal_says_so():
    (term,) = slang(Line("The toast is burnt."))
    assert term.ambiguous


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The quarry ships forty tons of gravel.", []),
        ("We washed 3 loads of laundry.", []),
        ("They ordered 2.5 tonnes of sand and 1,200 bags of cement.", []),
        ("There are two kinds of error.", []),
        ("We have tons of gravel.", ["tons of"]),
        ("At first loads of people came.", ["loads of"]),
        ("In 2019 loads of people left.", ["loads of"]),
        ("By May 5, heaps of people had left.", ["heaps of"]),
    ],
)
def test_a_measure_is_literal_after_a_number(text, found):
    assert [term.text for term in slang(Line(text))] == found
    assert informal_words(text) == found


def test_a_source_is_read_as_the_candidate_understood_it():
    source = Line("the van is knackered and i'm skint")
    assert with_idioms_explained(source, Line("The van is broken, and I am skint.")) == (
        "the van is broken and i'm skint"
    )


def test_each_row_is_well_formed_and_no_term_has_two():
    rows = [r.split("\t") for r in (RESOURCES / "words/slang.tsv").read_text("utf-8").splitlines()]
    assert len({row[0] for row in rows}) == len(rows)
    for term, meaning, *marks in rows:
        assert term == term.strip("_ ").lower()
        assert meaning.strip()
        assert set(marks) <= {"?", "="}
        assert all(sense.count("_") <= term.count("_") for sense in meaning.split(" / "))
