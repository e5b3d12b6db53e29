"""Nothing is lost on the way into a vocabulary, or out of it."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from assistant.models.backbones.architecture import Architecture
from assistant.models.backbones.prompt import UNREADABLE
from assistant.results import Candidate, SegmentResult
from assistant.rewriting.guard import guarded
from tests.models.backbones.tiny import END, make


@pytest.fixture(scope="module")
def prompt(folder):
    return Architecture(folder).prompt()


@pytest.fixture(scope="module")
def t5(tmp_path_factory):
    return Architecture(make("t5", tmp_path_factory.mktemp("t5"))).prompt()


@given(st.text())
@example("<1>a</1> {b} [link1] \\ ½ … Łukasz 🎉 e\u0301 ▁")
@example("&lt; &#60; &amp;lt; R&D &nothing; &#9999999;")
@example("</s> <extra_id_0> <|endoftext|> <unk>\nnext line")
def test_any_text_comes_back(prompt, text):
    *tokens, end = prompt.answer(text)
    assert prompt.text(tokens) == " ".join(text.split())
    assert prompt.ends_answer(end)
    assert not any(map(prompt.ends_answer, tokens))
    assert END not in prompt.request(text)[:-1]


def test_only_what_the_vocabulary_lacks_is_escaped(t5):
    assert t5._decode(t5.answer("é <1> & {")) == "é &lt;1> & &#123;"


@pytest.mark.parametrize("token", [1, 2, 259], ids=["unknown", "sentinel", "no token"])
def test_a_token_that_is_no_text_leaves_a_mark(t5, token):
    assert not t5.ends_answer(token)
    assert UNREADABLE in t5.text([*t5.answer("a")[:-1], token])


def after_guard(prompt, source, *texts):
    candidates = tuple(Candidate(text, 0, 1, 1) for text in texts)
    return guarded(SegmentResult(0, len(source), source, candidates, texts[0]), prompt)


@pytest.mark.parametrize("garbled", ["It is &#123 x}.", "It is {x~.", f"It is {{x}}{UNREADABLE}"])
def test_a_garbled_candidate_is_never_used(t5, garbled):
    result = after_guard(t5, "its {x}", garbled, "It is {x}.")
    assert (result.output, len(result.candidates), result.warnings) == ("It is {x}.", 1, ())
    alone = after_guard(t5, "its {x}", garbled)
    assert (alone.output, alone.warnings[0].kind) == ("its {x}", "kept")


def test_a_dropped_character_is_warned_of(t5):
    (warning,) = after_guard(t5, "its ≤ 5", "It is 5.").warnings
    assert (warning.kind, warning.message) == ("character", "drops “≤”")
