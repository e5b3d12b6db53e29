"""The whole way of a text, on the small base."""

import re
import weakref

import numpy as np
import pytest

from assistant.models.manifest import Need
from assistant.models.prompt import Prompt
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.models.runtimes.reference import TorchRuntime
from assistant.models.runtimes.tree import ROOT
from assistant.results import FirstCandidate, SegmentResult, assemble
from assistant.rewriting.engine import Engine
from assistant.rewriting.passage import _groups
from assistant.rewriting.sentence_cache import SentenceCache
from assistant.styles.pool import styles
from assistant.text.glossary import Glossary, Replacement
from assistant.text.segments.document import split
from assistant.userdata.options import Options


@pytest.fixture(scope="module")
def rewrite(installed):
    engine = Engine(installed, SentenceCache(0))

    def run(text, **options):
        events = engine.rewrite(text, Options(model="quick", runtime="onnx", **options))
        return assemble(text, (event for event in events if isinstance(event, SegmentResult)))

    return run


def test_the_quantised_base_follows_the_reference(installed):
    source, converted = (installed.folder(Need("quick", form)) for form in (False, True))
    prompt, adapter = Prompt(source), styles()["formal"].adapter("quick")
    answer = prompt.answer("The printer is broken again, so could you telephone someone?")
    tokens = (
        prompt.preamble + prompt.request("printers busted again, can you ring someone") + answer
    )
    picks = []
    for runtime in (TorchRuntime(source, "cpu"), OnnxRuntime(converted)):
        runtime.use([(adapter, 1.0)])
        logits = runtime.feed(tokens, runtime.tree.chain(ROOT, len(tokens)), len(answer))
        picks.append(logits.argmax(axis=1))
    assert np.mean(picks[0] == picks[1]) > 0.9


def test_formal_text_comes_back_unchanged(rewrite):
    text = "The library will close at 6 pm on Friday.\n\nPlease return all books before then.\n"
    result = rewrite(text)
    assert (result.output, result.warnings) == (text, ())


def test_a_question_is_reworded_and_not_answered(rewrite):
    output = rewrite("yo whats the biggest planet").output
    assert re.fullmatch(r"[A-Z].* planet\?", output)
    assert "Jupiter" not in output


def test_layout_and_protected_spans_survive(rewrite):
    text = (
        "# stuff we gotta do\r\n\r\n"
        "1. pls email jo@example.org abt the **new** rota\r\n"
        '2. tell @kim that Raj said "its fine lol"\r\n\r\n'
        "> [!NOTE]\r\n> im gonna be away all next week so u will\r\n> need to open up the shop\r\n"
    )
    output = rewrite(text, candidates=2).output
    assert re.fullmatch(
        r"# [^\n.]+\r\n\r\n"
        r"1\. [^\n]*jo@example\.org[^\n]*\*\*\w+\*\*[^\n]*\r\n"
        r'2\. [^\n]*@kim[^\n]*Raj[^\n]*"its fine lol"\.?\r\n\r\n'
        r"> \[!NOTE\]\r\n> [^\n]+\r\n> [^\n]+\r\n",
        output,
    )
    assert not re.search(r"\b(pls|abt|gonna|u)\b", output)


def test_as_many_distinct_candidates_as_asked_for_at_most(rewrite):
    text = "the hotel was pretty grim and the staff didnt seem to care much"
    one, ten = (rewrite(text, candidates=count).segments[0].candidates for count in (1, 10))
    assert len(one) == 1
    assert 4 < len({candidate.text for candidate in ten}) == len(ten) <= 10


def test_a_change_of_style_weight_takes_effect_and_can_be_undone(rewrite):
    text = "gotta dash, my ride's here"
    before = rewrite(text)
    assert rewrite(text, style="formal:0.2") != before
    assert rewrite(text) == before


def test_a_glimpse_comes_first_and_a_sentence_is_written_once(installed):
    engine, sentence = Engine(installed), "gonna grab the colour printer tmrw"

    def steps(text, **options):
        found = list(engine.rewrite(text, Options(model="quick", runtime="onnx", **options)))
        return [step.candidate for step in found if isinstance(step, FirstCandidate)], found[-1]

    (glimpse,), result = steps(sentence)
    assert glimpse in result.candidates
    glimpses, moved = steps(f"`code`\n\n{sentence}")
    assert (glimpses, moved.start, moved.candidates) == ([], 8, result.candidates)

    glossary = Glossary(replacements=(Replacement("printer", "copier"),))
    assert "copier" in steps(sentence, glossary=glossary)[1].output
    assert "color" in steps(sentence, spelling="us")[1].output
    assert len(steps(sentence, candidates=2)[1].candidates) == 2
    assert steps(sentence, style="archaic")[1].output != result.output


@pytest.mark.parametrize("first", [0, 7, 100])
def test_a_long_list_of_short_items_is_written_a_few_at_a_time(first):
    groups = list(_groups([[each] for each in split("thx all\n\n" * 100)], first))
    assert [at for group in groups for at in group] == list(range(first, 100))
    assert all(len(group) < 15 for group in groups)


def test_sentences_that_share_passes_come_out_as_they_do_alone(rewrite):
    lines = ["thx for the keys", "im late again", "cant find ur report", "the printers busted"]
    alone = [rewrite(line, candidates=1).output for line in lines]
    assert rewrite("\n\n".join(lines), candidates=1).output == "\n\n".join(alone)


def test_unloading_frees_a_base_on_the_cpu_for_training(installed):
    engine, options = Engine(installed), Options(model="quick", device="cpu")
    runtime = weakref.ref(engine.rewriter(options).runtime)
    assert list(engine.rewrite("cant make it tmrw", options))
    engine.unload()
    assert runtime() is None
    assert not engine.has_loaded(options)
