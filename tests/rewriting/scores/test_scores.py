import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer
from transformers import (
    AutoModel,
    AutoTokenizer,
    DebertaV2Config,
    DebertaV2ForSequenceClassification,
)

from assistant.models.manifest import Need
from assistant.rewriting.engine import Engine
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.parts import aligned_parts, in_parts
from assistant.rewriting.scores.scorer import overall
from assistant.rewriting.scores.verifier_input import FEATURES, verifier_input
from assistant.rewriting.scores.verifier_network import SHIPPED, VerifierNetwork
from assistant.text.words.line import Line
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
@pytest.mark.parametrize("length", [5, 40])
def test_the_untrained_network_computes_what_transformers_does(tmp_path, length):
    """With 16 buckets, the longer text has distances that share one."""
    config = DebertaV2Config(
        vocab_size=50,
        hidden_size=32,
        pooler_hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=5,
        num_attention_heads=2,
        initializer_range=0.3,
        max_position_embeddings=64,
        position_buckets=16,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
    )
    torch.manual_seed(0)
    model = DebertaV2ForSequenceClassification(config).eval()
    model.save_pretrained(tmp_path)
    network, states = VerifierNetwork(tmp_path), []
    network.layers[-1].register_forward_hook(lambda _, inputs, output: states.append(output))
    tokens = torch.randint(1, 50, (1, length))
    network(network.table[tokens], torch.ones(1, length, FEATURES), torch.ones(1, length))
    torch.testing.assert_close(states[0], model.deberta(tokens)[0], atol=1e-4, rtol=0)


@torch.no_grad()
def test_the_converted_verifier_matches_the_network_that_was_trained(engine):
    """It fails too if the adapter has changed, and the conversion's version has not."""
    need = Need("entailment", converted=False)
    finish(engine.store.install([need]))
    folder = engine.store.folder(need)
    network, tokenizer = (
        VerifierNetwork(folder),
        Tokenizer.from_file(str(folder / "tokenizer.json")),
    )
    network.load(SHIPPED)
    for source, text in PAIRS:
        given = verifier_input(tokenizer, Line(source), Line(text))
        embedded, features = network.table[given.tokens], torch.from_numpy(given.features)
        logits, _, _ = network(embedded[None], features[None], torch.ones(1, len(embedded)))
        odds = engine.verifier(source, text) / (1 - engine.verifier(source, text))
        assert -np.log(odds) == pytest.approx(logits[0, 0].item(), abs=0.5)


@torch.no_grad()
def test_the_inner_product_matches_the_published_model(engine):
    tokenizer, model = published(engine.store, "embedding", AutoModel)
    for pair in PAIRS:
        vectors = [model(**tokenizer(t, return_tensors="pt"))[0].mean(1) for t in pair]
        expected = torch.cosine_similarity(*vectors).item()
        assert engine.preservation("embedding")(*pair) == pytest.approx(expected, abs=0.02)


def test_formality_orders_registers_and_sees_case():
    formality = Formality()
    texts = [
        "lol yeah no way thats happening",
        "the committee will not approve the proposal.",
        "The committee will not approve the proposal.",
    ]
    scores = [formality(text) for text in texts]
    assert -1 <= scores[0] < -0.5 < scores[1] < scores[2] <= 1


@pytest.mark.parametrize(
    ("formal", "informal"),
    [
        ("Thank you for your assistance.", "thx for the help!!"),
        ("Please send the report by Friday.", "send me the report by fri pls"),
        ("I will be unable to attend tomorrow.", "I can't make it tomorrow."),
        ("I will send it tomorrow.", "I'll send it tomorrow."),
        ("Please wait a moment.", "hang on a sec"),
    ],
)
def test_a_short_formal_sentence_is_above_zero(engine, formal, informal):
    assert engine.formality(informal) < 0 < engine.formality(formal)


def test_the_end_of_a_long_text_counts():
    formality = Formality()
    start = "The committee reviewed the proposal and approved the revised budget. " * 80
    assert formality(start + "lol omg whatever dude " * 200) < formality(start) - 0.3


@given(st.lists(st.text("ab", min_size=1, max_size=40), max_size=80), st.text("c d", max_size=99))
def test_parts_hold_every_word(words, other):
    firsts, seconds = zip(*in_parts(" ".join(words), other), strict=True)
    assert (" ".join(firsts).split(), " ".join(seconds).split()) == (words, other.split())


_TEXTS = st.lists(st.sampled_from(["alpha", "beta.", "gamma", "delta,", "end?"]), max_size=200)


@given(_TEXTS, _TEXTS)
def test_aligned_parts_hold_every_word(source, rewrite):
    firsts, seconds = zip(*aligned_parts(" ".join(source), " ".join(rewrite)), strict=True)
    assert (" ".join(firsts).split(), " ".join(seconds).split()) == (source, rewrite)


def test_texts_of_unlike_length_are_cut_at_the_same_sentence():
    source = [f"so yeah i mean honestly we really did have a look at room {n}." for n in range(8)]
    rewrite = [f"We inspected room {n}." for n in range(8)]
    parts = aligned_parts(" ".join(source), " ".join(rewrite))
    assert parts == list(zip(source, rewrite, strict=True))


def test_overall_is_a_harmonic_mean_over_mapped_formality():
    assert np.isclose(overall(0.6, 0.97), 2 * 0.8 * 0.97 / (0.8 + 0.97))
    assert (overall(-1, 1), overall(1, 0), overall(1, 1)) == (0, 0, 1)
