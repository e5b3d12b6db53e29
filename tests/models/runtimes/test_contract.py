"""One suite for every runtime, against transformers with the increments merged densely."""

import re
import tracemalloc

import numpy as np
import pytest
import torch
from transformers.pytorch_utils import Conv1D

from assistant.errors import ModelError
from assistant.models.adapter import Adapter, Factors
from assistant.models.backbones.architecture import Architecture
from assistant.models.runtimes.conversion import convert_base
from assistant.models.runtimes.general import GeneralRuntime
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.models.runtimes.reference import TorchRuntime
from assistant.models.runtimes.tree import ROOT
from tests.models.backbones.tiny import CONFIGS, END, load, make

TOKENS = [5, END, 33, 201, 7, 7, 150, 64]
# Error allowed, as a share of the logits' norm.
TOLERANCE = {"torch": 1e-4, "cuda": 0.02, "onnx-8": 0.06, "onnx-4": 0.4}
TOLERANCE |= dict.fromkeys(CONFIGS, 1e-4)
SMOLLM3 = {"smollm3-torch": 1e-4, "smollm3-onnx-8": 0.06}
TOLERANCE |= SMOLLM3
NO_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.fixture(
    scope="module",
    params=["torch", pytest.param("cuda", marks=NO_GPU), "onnx-8", "onnx-4", *SMOLLM3, *CONFIGS],
)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def base(kind, tiny_base, tiny_smollm3, tmp_path_factory):
    if kind in SMOLLM3:
        return tiny_smollm3
    return make(kind, tmp_path_factory.mktemp(kind)) if kind in CONFIGS else tiny_base


@pytest.fixture(scope="module")
def loaded(kind, base, tmp_path_factory):
    if kind in CONFIGS:
        return GeneralRuntime(base, "cpu")
    if "onnx" not in kind:
        return TorchRuntime(base, "cuda" if kind == "cuda" else "cpu")
    folder = tmp_path_factory.mktemp(kind)
    convert_base(base, folder, int(kind[-1]))
    return OnnxRuntime(folder)


@pytest.fixture
def runtime(loaded):
    loaded.use([])
    return loaded


def random_adapter(base, rank, only=""):
    random = np.random.default_rng(rank)
    layers = {
        name: Factors(
            random.normal(0, 0.3, (rank, inputs)).astype(np.float32),
            random.normal(0, 0.3 / rank**0.5, (outputs, rank)).astype(np.float32),
        )
        for name, (outputs, inputs) in Architecture(base).layers.items()
        if re.search(only, name)
    }
    return Adapter("tiny", 1, layers)


@torch.no_grad()
def dense(base, tokens, adapters=()):
    model = load(base)
    for adapter, weight in adapters:
        for name, factors in adapter.layers.items():
            layer, increment = model.get_submodule(name), weight * factors.up @ factors.down
            layer.weight += torch.from_numpy(increment.T if type(layer) is Conv1D else increment)
    if not model.config.is_encoder_decoder:
        return model(torch.tensor([tokens])).logits[0].numpy()
    at = tokens.index(END)
    written = [model.config.decoder_start_token_id, *tokens[at + 1 :]]
    output = model(torch.tensor([tokens[: at + 1]]), decoder_input_ids=torch.tensor([written]))
    return np.pad(output.logits[0].numpy(), ((at, 0), (0, 0)))


def error(logits, expected):
    return np.linalg.norm(logits - expected) / np.linalg.norm(expected)


def feed(runtime, tokens, parent=ROOT, last=0):
    return runtime.feed(tokens, runtime.tree.chain(parent, len(tokens)), last)


def test_the_bare_base_matches_transformers(runtime, kind, base):
    assert error(feed(runtime, TOKENS), dense(base, TOKENS)) < TOLERANCE[kind]


@pytest.mark.parametrize(
    "mix",
    [
        [(1, 1.0, "")],
        [(16, 0.6, "")],
        [(3, 0.7, ""), (40, -0.5, "")],
        [(8, 1.5, r"v_proj|c_attn|\.v$|Wqkv"), (5, 0.5, r"\.1\.")],
    ],
)
def test_weighted_adapters_of_any_rank(runtime, kind, base, mix):
    adapters = [(random_adapter(base, rank, only), weight) for rank, weight, only in mix]
    runtime.use(adapters)
    expected = dense(base, TOKENS, adapters)
    assert error(feed(runtime, TOKENS), expected) < TOLERANCE[kind]
    assert error(dense(base, TOKENS), expected) > 1.5 * TOLERANCE[kind]


def test_an_adapter_leaves_nothing_behind(runtime, base):
    before = feed(runtime, TOKENS)
    runtime.use([(random_adapter(base, 4), 1.0)])
    feed(runtime, TOKENS * 40)
    runtime.use([])
    np.testing.assert_array_equal(feed(runtime, TOKENS), before)


def test_several_tokens_a_step_equal_one_at_a_time(runtime):
    tokens, first = TOKENS * 34, 240  # The cache has to grow among the last of them.
    together = feed(runtime, tokens)
    runtime.cut(0)
    feed(runtime, tokens[:first])
    singly = [feed(runtime, [tokens[slot]], slot - 1) for slot in range(first, len(tokens))]
    assert error(np.vstack(singly), together[first:]) < 0.02


def test_logits_for_the_last_tokens_only(runtime):
    everything = feed(runtime, TOKENS)
    runtime.cut(0)
    assert error(feed(runtime, TOKENS, last=2), everything[-2:]) < 0.01


def test_branches_do_not_see_each_other(runtime):
    alone = []
    for branch in ([*TOKENS[:6], 9, 10], [*TOKENS[:3], 90, 91]):
        runtime.cut(0)
        alone.append(feed(runtime, branch, last=1))
    runtime.cut(0)
    feed(runtime, TOKENS)
    runtime.feed([9, 90], [5, 2])
    assert error(runtime.feed([10, 91], [8, 9]), np.vstack(alone)) < 0.02


def test_a_cut_cache_forgets(runtime):
    expected = feed(runtime, TOKENS)
    runtime.cut(4)
    feed(runtime, [1, 2, 3, 4, 5, 6], 3)
    runtime.cut(4)
    assert error(feed(runtime, TOKENS[4:], 3), expected[4:]) < 0.02


def test_an_adapter_of_another_shape_is_refused(runtime):
    name = "model.layers.0.self_attn.q_proj"
    wrong = Factors(np.zeros((2, 96), np.float32), np.zeros((96, 2), np.float32))
    with pytest.raises(ModelError, match=f"other-base does not fit at {name}"):
        runtime.use([(Adapter("other-base", 1, {name: wrong}), 1.0)])


def test_a_parent_must_come_first(runtime):
    with pytest.raises(ValueError, match="earlier slot"):
        runtime.feed([1, 2], [1, ROOT])
    assert len(runtime.tree) == 0


def test_the_tree_mask_is_used_just_where_it_is_right(loaded, kind):
    if kind in CONFIGS:
        assert loaded.takes_tree == (kind in ("gpt2", "mistral"))


def test_a_cache_catches_up_after_a_long_text_is_cut(runtime, kind, base):
    feed(runtime, TOKENS[:2])
    long = feed(runtime, TOKENS[2:] + TOKENS * 4, 1)
    runtime.cut(5)
    expected = dense(base, TOKENS * 5)
    assert error(long, expected[2:]) < TOLERANCE[kind]
    assert error(feed(runtime, TOKENS[5:], 4), expected[5:8]) < TOLERANCE[kind]


def test_a_pass_that_fails_midway_spoils_no_later_one(tiny_base):
    runtime = TorchRuntime(tiny_base, "cpu")
    expected = feed(runtime, TOKENS)

    def fail(*_):
        raise torch.OutOfMemoryError

    hook = runtime._model.model.layers[1].register_forward_pre_hook(fail)
    with pytest.raises(torch.OutOfMemoryError):
        feed(runtime, TOKENS[:3], len(TOKENS) - 1)
    hook.remove()
    assert len(runtime.tree) == 0
    np.testing.assert_array_equal(feed(runtime, TOKENS), expected)


def test_a_growing_cache_is_never_in_memory_twice(tiny_base, tmp_path):
    convert_base(tiny_base, tmp_path, 8)
    runtime = OnnxRuntime(tmp_path)
    tracemalloc.start()
    try:
        feed(runtime, TOKENS * 128, last=1)
        full = tracemalloc.get_traced_memory()[0]
        tracemalloc.reset_peak()
        feed(runtime, TOKENS[:1], len(runtime.tree) - 1)
        grown, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert grown > 1.1 * full
    assert peak - grown < full / 2
