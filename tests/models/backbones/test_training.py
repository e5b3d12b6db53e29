from functools import partial

import numpy as np
import pytest
import torch

from assistant.models.backbones.architecture import Architecture
from assistant.models.runtimes.general import GeneralRuntime
from assistant.rewriting.candidates.search import Search
from assistant.text.examples.pair import Pair
from assistant.training.batch_runner import BatchRunner
from assistant.training.factors import first_factors
from assistant.training.general import GeneralLoraModel
from assistant.training.trainer import Settings, Trainer
from tests.models.backbones.tiny import load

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
    trainer = Trainer(BASE, folder, Settings(), exact=True)
    assert trainer.mean_loss(PAIRS) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("has_bf16", "free", "rounded"), [(True, 8e9, True), (False, 8e9, False), (True, 1e9, False)]
)
def test_a_cpu_trains_in_bf16_if_it_has_that_and_room(folder, monkeypatch, has_bf16, free, rounded):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_bf16})
    monkeypatch.setattr("assistant.training.general.free_memory", lambda device: free)
    architecture, found = Architecture(folder), []
    for exact in (True, False):
        runner = BatchRunner(
            partial(GeneralLoraModel, folder, exact=exact), architecture.prompt(), "cpu", print
        )
        factors = first_factors(architecture.layers, 4, 0, None)
        loss, gradients = runner.measure(PAIRS, factors, learning=True)
        found.append((loss, torch.cat([each.flatten() for each in gradients.values()])))
    (exact_loss, exact_gradient), (loss, gradient) = found
    assert (loss != exact_loss) == rounded
    assert loss == pytest.approx(exact_loss, rel=0.02)
    assert gradient.dtype == torch.float32
    assert torch.cosine_similarity(gradient, exact_gradient, dim=0) > 0.98


def test_the_runtime_gives_the_likelihood_that_was_learned(folder):
    trainer = Trainer(BASE, folder, Settings(epochs=8, learning_rate=0.02), exact=True)
    before = trainer.mean_loss(PAIRS)
    list(trainer.train(PAIRS))
    runtime = GeneralRuntime(folder, "cpu")
    runtime.use([(trainer.adapter(), 1.0)])
    prompt = runtime.architecture.prompt()
    total = sum(Search(runtime, prompt, p.source).log_likelihood(p.target) for p in PAIRS)
    loss = -total / sum(len(prompt.answer(pair.target)) for pair in PAIRS)
    assert loss == pytest.approx(trainer.mean_loss(PAIRS), rel=1e-4)
    assert loss < 0.9 * before
