import numpy as np
import pytest
import torch

from assistant.backbones.architecture import Architecture
from assistant.candidates.search import Search
from assistant.examples.pair import Pair
from assistant.runtimes.general import GeneralRuntime
from assistant.training.trainer import Settings, Trainer
from tests.backbones.tiny import load

BASE = "tiny-0123456789abcdef"
PAIRS = [Pair("yep", "Yes."), Pair("nah, not really", "{No}")]


def test_attention_alone_is_adapted(folder):
    layers = Architecture(folder).layers
    kinds = {".".join(name.split(".")[-2:]) for name in layers}
    if "transformer.h.0.attn.c_attn" in layers:
        assert kinds == {"attn.c_attn", "attn.c_proj"}
        assert layers["transformer.h.0.attn.c_attn"] == (96, 32)
    else:
        assert kinds == {f"{a}Attention.{b}" for a in ("Self", "EncDec") for b in "qkvo"}


def test_the_padded_loss_is_that_of_transformers_on_each_pair(folder):
    model, prompt, losses, weights = load(folder), Architecture(folder).prompt(), [], []
    for pair in PAIRS:
        asked, answer = prompt.preamble + prompt.request(pair.source), prompt.answer(pair.target)
        tokens, labels = asked + answer, [-100] * len(asked) + answer
        if model.config.is_encoder_decoder:
            tokens, labels = asked, answer
        losses.append(model(torch.tensor([tokens]), labels=torch.tensor([labels])).loss.item())
        weights.append(len(answer))
    expected = np.average(losses, weights=weights)
    assert Trainer(BASE, folder, Settings()).mean_loss(PAIRS) == pytest.approx(expected, rel=1e-4)


def test_the_runtime_gives_the_likelihood_that_was_learned(folder):
    trainer = Trainer(BASE, folder, Settings(epochs=8, learning_rate=0.02))
    before = trainer.mean_loss(PAIRS)
    list(trainer.train(PAIRS))
    runtime = GeneralRuntime(folder, "cpu")
    runtime.use([(trainer.adapter(), 1.0)])
    prompt = runtime.architecture.prompt()
    total = sum(Search(runtime, prompt, p.source).log_likelihood(p.target) for p in PAIRS)
    loss = -total / sum(len(prompt.answer(pair.target)) for pair in PAIRS)
    assert loss == pytest.approx(trainer.mean_loss(PAIRS), rel=1e-4)
    assert loss < 0.9 * before
