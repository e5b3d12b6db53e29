import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from assistant.models.manifest import Need
from assistant.rewriting.engine import Engine
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.overall import overall
from assistant.rewriting.scores.parts import in_parts
from assistant.work import finish

PAIRS = [
    ("The lab shuts at six.", "The laboratory closes at six."),
    ("Ana owes Ben $50.", "Ben owes Ana $50."),
    ("We sold a few of the old chairs last week, more or less.", "We sold chairs."),
]


@pytest.fixture(scope="module")
def engine(installed):
    return Engine(installed)


def published(store, name, kind):
    need = Need(name, converted=False)
    finish(store.install([need]))
    folder = store.folder(need)
    return AutoTokenizer.from_pretrained(folder), kind.from_pretrained(folder)


@torch.no_grad()
def test_entailment_matches_the_published_model_both_ways(engine):
    tokenizer, model = published(engine.store, "entailment", AutoModelForSequenceClassification)
    for first, second in PAIRS:
        both = tokenizer([first, second], [second, first], return_tensors="pt")
        expected = model(**both).logits.softmax(-1)[:, 1].mean().item()
        assert engine.preservation("entailment")(first, second) == pytest.approx(expected, abs=0.03)


@torch.no_grad()
def test_the_inner_product_matches_the_published_model(engine):
    tokenizer, model = published(engine.store, "embedding", AutoModel)
    for pair in PAIRS:
        vectors = [model(**tokenizer(t, return_tensors="pt"))[0].mean(1) for t in pair]
        expected = torch.cosine_similarity(*vectors).item()
        assert engine.preservation("embedding")(*pair) == pytest.approx(expected, abs=0.02)


def test_entailment_sees_who_did_what_and_reads_text_speak(engine):
    preservation = engine.preservation("entailment")
    assert preservation("Ana owes Ben $50", "Ben owes Ana $50") < 0.1
    assert preservation("pls ring me 2moro", "Please ring me tomorrow.") > 0.9


def test_an_idiom_spelled_out_keeps_its_meaning_and_a_misread_one_does_not(engine):
    preservation, source = engine.preservation("entailment"), "The boiler cost an arm and a leg."
    assert preservation(source, "The boiler was very expensive.") > 0.8
    assert preservation(source, "The boiler was very cheap.") < 0.3


def test_formality_orders_registers_and_sees_case():
    formality = Formality()
    texts = [
        "lol yeah no way thats happening",
        "the committee will not approve the proposal.",
        "The committee will not approve the proposal.",
    ]
    scores = [formality(text) for text in texts]
    assert -1 <= scores[0] < -0.5 < scores[1] < scores[2] <= 1


def test_the_end_of_a_long_text_counts():
    formality = Formality()
    start = "The committee reviewed the proposal and approved the revised budget. " * 80
    assert formality(start + "lol omg whatever dude " * 200) < formality(start) - 0.3


@given(st.lists(st.text("ab", min_size=1, max_size=40), max_size=80), st.text("c d", max_size=99))
def test_parts_hold_every_word(words, other):
    firsts, seconds = zip(*in_parts(" ".join(words), other), strict=True)
    assert (" ".join(firsts).split(), " ".join(seconds).split()) == (words, other.split())


def test_overall_is_a_harmonic_mean_over_mapped_formality():
    assert np.isclose(overall(0.6, 0.97), 2 * 0.8 * 0.97 / (0.8 + 0.97))
    assert (overall(-1, 1), overall(1, 0), overall(1, 1)) == (0, 0, 1)
