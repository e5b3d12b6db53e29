"""A base in 8 bits, against the exact one. The CPU, or torch's meta device, plays the GPU."""

import numpy as np
import pytest
import torch
from transformers import SmolLM3Config

from assistant.models import gpu
from assistant.models.runtimes import loading, reference
from assistant.models.runtimes.loading import EightBitWeight, FrozenLinear
from tests.models.runtimes.test_contract import TOKENS, dense, error, feed, random_adapter


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_products_and_gradients_follow_the_exact_ones(dtype):
    torch.manual_seed(0)
    layer = torch.nn.Linear(256, 96, bias=False)
    layer.weight.data[0] = 0
    layer.weight.data[1, 0] = 5  # This alone costs 1.2%, and would cost 2.4% with a scale a row.
    rounded = EightBitWeight(layer.weight.data.to(dtype), "cpu")
    x, direction = torch.randn(7, 256, requires_grad=True), torch.randn(7, 96)
    results = []
    for product in (layer(x), FrozenLinear(layer, rounded.forth, rounded.back)(x).float()):
        results.append((product.detach(), *torch.autograd.grad(product, x, direction)))
    for exact, near in zip(*results, strict=True):
        assert 0 < error(near, exact) < 0.02


@pytest.mark.parametrize(("room", "in_8_bits"), [(1e9, False), (0, True)])
@pytest.mark.parametrize("half", [torch.float16, torch.bfloat16])
def test_a_gpu_rewrites_as_the_reference_does(tiny_smollm3, monkeypatch, half, room, in_8_bits):
    monkeypatch.setattr(reference, "half_precision", lambda _: half)
    monkeypatch.setattr(reference, "free_memory", lambda _: gpu.FOR_REWRITING + room)
    runtime = reference.TorchRuntime(tiny_smollm3, "cpu")
    assert any(isinstance(each, FrozenLinear) for each in runtime._model.modules()) == in_8_bits
    for adapters in ([(random_adapter(tiny_smollm3, 4), 0.5)], []):
        runtime.use(adapters)
        logits = np.concatenate([feed(runtime, TOKENS[:5]), feed(runtime, TOKENS[5:], parent=4)])
        assert error(logits, dense(tiny_smollm3, TOKENS, adapters)) < 0.04


@pytest.mark.parametrize(
    ("free", "reserved", "all_on_gpu"),
    [(5e9, gpu.FOR_REWRITING, True), (7e9, gpu.FOR_TRAINING, True), (3e9, gpu.FOR_TRAINING, False)],
)
def test_smollm3_3b_stays_within_a_small_card(tmp_path, monkeypatch, free, reserved, all_on_gpu):
    SmolLM3Config().save_pretrained(tmp_path)
    model = loading.skeleton(tmp_path)
    shapes = dict(model.named_parameters())
    assert sum(weight.numel() for weight in shapes.values()) > 3e9
    taken = {"cpu": 0, "meta": 0}

    def counted(weight, device):
        rounded = EightBitWeight(weight, "meta")
        taken[device] += rounded.whole.nbytes
        taken["meta"] += rounded._scales.nbytes
        return rounded

    monkeypatch.setattr(loading.Weights, "read", lambda _, name: shapes[f"{name}.weight"].data)
    monkeypatch.setattr(loading, "EightBitWeight", counted)
    loaded = loading.load_within(tmp_path, "meta", torch.bfloat16, free - reserved)
    on_gpu = taken["meta"] + sum(weight.nbytes for weight in loaded.parameters())
    assert on_gpu < free - reserved + 0.1e9
    assert (taken["cpu"] == 0) == all_on_gpu
