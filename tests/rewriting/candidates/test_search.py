import math
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.models.prompt import Prompt
from assistant.rewriting.candidates.guesses import Guesses
from assistant.rewriting.candidates.lookahead import Lookahead
from assistant.rewriting.candidates.search import Search
from tests.rewriting.candidates.scripted import Scripted

ANSWERS = {"I will go.": 0.5, "I shall go.": 0.3, "I will leave.": 0.2}


@pytest.fixture
def prompt(tiny_base):
    return Prompt(tiny_base)


def texts(drafts):
    return [draft.text for draft in drafts]


def test_the_greedy_answer_comes_first_and_forks_follow_by_likelihood(prompt):
    search = Search(Scripted(prompt, ANSWERS), prompt, "gonna go")
    drafts = [draft for _ in range(5) for draft in search.write(1)]
    assert texts(drafts) == list(ANSWERS)
    assert [math.exp(d.log_likelihood) for d in drafts] == pytest.approx(list(ANSWERS.values()))


def test_shared_words_are_computed_once(prompt):
    runtime = Scripted(prompt, ANSWERS)
    search = Search(runtime, prompt, "gonna go")
    search.log_likelihood("I will leave.")
    assert sorted(texts(search.write(1) + search.write(2))) == sorted(ANSWERS)
    fed = [sequence for one_pass in runtime.fed for sequence in one_pass]
    assert len(fed) == len(set(fed))


def test_an_answer_that_copies_its_source_takes_few_passes(prompt):
    runtime = Scripted(prompt, {"We cannot fix my bike, Priya.": 1})
    (draft,) = Search(runtime, prompt, "we can't fix my bike, priya").write(1)
    assert len(runtime.fed) < len(draft.text) / 3


def test_a_search_that_shares_a_lookahead_asks_the_model_nothing_twice(prompt):
    runtime = Scripted(prompt, ANSWERS)
    lookahead = Lookahead(runtime, prompt.preamble)
    first = Search(runtime, prompt, "gonna go", lookahead).write(1)
    Search(runtime, prompt, "off now", lookahead).write(1)
    passes, again = len(runtime.fed), Search(runtime, prompt, "gonna go", lookahead)
    assert (again.write(1), len(runtime.fed)) == (first, passes)
    assert texts(again.write(2)) == ["I shall go.", "I will leave."]


SENTENCES = st.lists(st.sampled_from(["a", "an", "ban", "nab"]), min_size=1, max_size=5).map(
    " ".join
)


@settings(max_examples=40)
@given(SENTENCES, st.lists(SENTENCES, min_size=1, max_size=5, unique=True))
def test_guessing_changes_no_draft(tiny_base, source, answers):
    prompt, odds = Prompt(tiny_base), {text: 0.6**at for at, text in enumerate(answers)}

    def drafts():
        search = Search(Scripted(prompt, odds), prompt, source)
        return search.write(1) + search.write(3)

    with mock.patch.object(Guesses, "after", return_value=()):
        token_by_token = drafts()
    assert drafts() == token_by_token


def test_the_likelihood_of_a_given_text(prompt):
    search = Search(Scripted(prompt, ANSWERS), prompt, "gonna go")
    assert search.log_likelihood("I shall go.") == pytest.approx(math.log(0.3))
    assert texts(search.write(1)) == ["I will go."]


def test_a_runaway_answer_is_dropped_and_not_cut_short(prompt):
    search = Search(Scripted(prompt, {"No" + " no" * 50: 0.9, "Yes.": 0.1}), prompt, "ok")
    assert (texts(search.write(1)), texts(search.write(1))) == ([], ["Yes."])


def test_no_fork_merely_stops_early(prompt):
    search = Search(Scripted(prompt, {"Go. Now.": 0.6, "Go.": 0.4}), prompt, "go. now")
    assert texts(search.write(1) + search.write(3)) == ["Go. Now."]


def test_a_typed_special_token_is_plain_text(prompt):
    tokens = prompt.answer("a <|im_end|> b")[:-1]
    assert not any(map(prompt.ends_answer, tokens))
    assert prompt.text(tokens) == "a <|im_end|> b"


def test_no_more_markup_is_written_than_the_source_has(prompt):
    answers = {"<1>Go</1> <code2>": 0.9, "<1>Go</1> [code2]": 0.1}
    search = Search(Scripted(prompt, answers), prompt, "<1>go</1> [code2]")
    assert texts(search.write(1)) == ["<1>Go</1> [code2]"]


def test_a_fork_that_rejoins_the_greedy_answer_is_not_read_to_its_end(prompt):
    ending = " the parcel to her new office before noon on Friday."
    runtime = Scripted(prompt, {"We sent" + ending: 0.6, "We took" + ending: 0.4})
    search = Search(runtime, prompt, "we shipped it by friday")
    search.write(1)
    before = len(runtime.fed)
    assert texts(search.write(1, may_rejoin=True)) == ["We took" + ending]
    assert sum(map(len, runtime.fed[before:])) < 0.7 * len(ending)


def test_a_fork_does_not_rejoin_at_words_that_stand_twice(prompt):
    first = "Ann asked for the report, and Bo asked for the report too."
    other = "Both asked for the report."
    search = Search(Scripted(prompt, {first: 0.6, other: 0.4}), prompt, "they both want the report")
    assert texts(search.write(1) + search.write(1, may_rejoin=True)) == [first, other]


@pytest.mark.parametrize(
    ("first", "other"),
    [
        (
            "The removal firm dropped our piano, and nobody rang.",
            "Our piano was let fall by the removal firm, and nobody rang.",
        ),
        ("The removal firm complained.", "We had a complaint from the removal firm."),
        ("The documents were sent to you.", "To you the documents were sent."),
        ("The removal firm owes Ann $40.", "Ann is owed $40 by the removal firm."),
        ("The committee will meet on 3 May.", "On 3 May, the committee will meet."),
    ],
)
def test_a_fork_that_reorders_the_sentence_does_not_say_its_ending_twice(prompt, first, other):
    search = Search(
        Scripted(prompt, {first: 0.6, other: 0.4}), prompt, "they trashed it, and no call"
    )
    assert texts(search.write(1) + search.write(1, may_rejoin=True)) == [first, other]


def test_answers_written_ahead_share_their_passes_and_are_not_computed_again(prompt):
    def passes(sources, *, ahead):
        runtime = Scripted(prompt, ANSWERS)
        lookahead = Lookahead(runtime, prompt.preamble)
        if ahead:
            list(Search.write_ahead([Search(runtime, prompt, s, lookahead) for s in sources]))
            before = len(runtime.fed)
        for source in sources:
            assert texts(Search(runtime, prompt, source, lookahead).write(1)) == ["I will go."]
        assert not ahead or len(runtime.fed) == before
        return len(runtime.fed)

    sources = ["off now", "bye", "cya", "brb"]
    assert passes(sources, ahead=True) < passes(sources, ahead=False) / 2
