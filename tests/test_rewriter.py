"""What becomes of a model's mistakes. The model is scripted; the checks and scorers are real."""

import pytest

from assistant.candidates.prompt import Prompt
from assistant.engine import Engine
from assistant.results import Notice
from assistant.rewriter import Rewriter
from assistant.scores.scorer import Scorer
from assistant.segments.document import split
from tests.candidates.scripted import Scripted

SOURCE = "its $4,200 plus $420"
SOUND, LOSSY = "It is $4,200, plus $420.", "It is $4,200, plus a fee."


@pytest.fixture(scope="module")
def rewrite(tiny_base, installed):
    engine, prompt = Engine(installed), Prompt(tiny_base)
    scorer = Scorer(engine.formality, engine.preservation("entailment"))

    def run(text, answers, count=4):
        (segment,) = split(text)
        return Rewriter(Scripted(prompt, answers), prompt, scorer, ()).rewrite(segment, count)

    return run


def test_a_lost_fact_ranks_last_and_is_named(rewrite):
    result = rewrite(SOURCE, {LOSSY: 0.9, SOUND: 0.1})
    assert [candidate.text for candidate in result.candidates] == [SOUND, LOSSY]
    assert result.candidates[1].warnings == (Notice("number", "drops $420"),)
    assert (result.output, result.warnings) == (SOUND, ())


def test_it_tries_again_when_nothing_passes(rewrite):
    result = rewrite(SOURCE, {LOSSY: 0.9, SOUND: 0.1}, count=1)
    assert [candidate.text for candidate in result.candidates] == [SOUND]


def test_the_source_is_kept_when_nothing_passes_and_it_says_why(rewrite):
    result = rewrite(SOURCE, {LOSSY: 1})
    assert result.output == SOURCE
    assert [candidate.text for candidate in result.candidates] == [LOSSY]
    (warning,) = result.warnings
    assert (warning.kind, "drops $420" in warning.message) == ("kept", True)


def test_the_source_is_kept_when_the_model_never_stops(rewrite):
    result = rewrite(SOURCE, {"It is" + " very" * 90: 1})
    assert (result.output, result.candidates, result.warnings[0].kind) == (SOURCE, (), "kept")


def test_an_answer_is_not_a_rewrite(rewrite):
    answers = {"The capital of Peru is Lima.": 0.9, "What is the capital of Peru?": 0.1}
    assert rewrite("whats peru's capital?", answers).output == "What is the capital of Peru?"


def test_a_lost_link_is_named_as_typed(rewrite):
    result = rewrite("its at www.example.org tho", {"It is online.": 1})
    assert "www.example.org" in result.warnings[0].message


def test_slang_left_in_is_used_but_pointed_at(rewrite):
    result = rewrite("the lift is kinda dodgy", {"The lift is somewhat dodgy.": 1})
    assert result.output == "The lift is somewhat dodgy."
    assert result.warnings == (Notice("informal", "still says “dodgy”"),)


def test_drafts_that_differ_only_in_punctuation_count_once(rewrite):
    result = rewrite(SOURCE, {SOUND: 0.5, "It is $4,200 plus $420.": 0.5})
    assert len(result.candidates) == 1


def test_formal_text_stays_though_the_model_would_sooner_change_it(rewrite):
    text = "The committee approved the revised budget."
    result = rewrite(text, {"The committee endorsed the revised budget.": 0.7, text: 0.3})
    assert [candidate.text for candidate in result.candidates] == [text]
    assert (result.output, result.warnings) == (text, ())
