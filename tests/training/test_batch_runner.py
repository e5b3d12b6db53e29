"""Mixed precision, lack of memory and overflow. The fake GPU computes on the CPU."""

import weakref
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from assistant.errors import InputError
from assistant.models.prompt import Prompt
from assistant.models.runtimes.loading import FrozenLinear
from assistant.text.examples.pair import Pair
from assistant.training import batch_runner, lora_model
from assistant.training.trainer import Settings, Trainer

# Targets of unlike lengths, so that a part's weight matters.
PAIRS = [
    Pair("yep", "Yes."),
    Pair("nah mate", "No, I would rather not."),
    Pair("ta", "Thank you."),
    Pair("k", "I agree with all of that."),
]
SETTINGS = Settings(rank=4, epochs=4, batch_size=4, learning_rate=0.005, checkpoint_every=1)
FULL = "CUDA out of memory. Tried to allocate 20.00 MiB"
NO_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
NO_MPS = pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs an Apple GPU")
REAL_GPUS = [pytest.param("cuda", marks=NO_CUDA), pytest.param("mps", marks=NO_MPS)]


@pytest.fixture(scope="module")
def undisturbed(tiny_base):
    trainer = Trainer("tiny", tiny_base, SETTINGS, exact=True)
    return list(trainer.train(PAIRS)), trainer.adapter(), trainer.mean_loss(PAIRS)


@pytest.fixture
def faults(monkeypatch, tiny_base):
    """On `device`, more than `room` pairs raise `error`, at the place `where`."""
    faults = SimpleNamespace(
        device="cuda", room=99, where="backward", spoil=None, passes=[], models=[]
    )
    faults.error = lambda: torch.OutOfMemoryError(FULL)
    end = Prompt(tiny_base).end

    class Faulty(lora_model.LoraModel):
        def __init__(self, folder, device, *, exact):
            self.name, self.pairs = device, 1
            self.fail("loading")
            super().__init__(folder, "cpu", exact=exact)
            faults.models.append(weakref.ref(self))

        def fail(self, where):
            if (self.name, where) == (faults.device, faults.where) and self.pairs > faults.room:
                raise faults.error()

        def loss(self, batch, *, recompute=False):
            self.pairs = int((batch.labels == end).sum())
            faults.passes.append((self.pairs, batch.tokens.numel(), recompute))
            self.fail("forward")
            loss = super().loss(batch, recompute=recompute)
            return faults.spoil(loss) if faults.spoil and self.name == faults.device else loss

        def gradients(self, loss):
            gradients = super().gradients(loss)
            self.fail("backward")
            return gradients

    monkeypatch.setattr("assistant.training.trainer.LoraModel", Faulty)
    return faults


def on(device, base, *, exact=True):
    return Trainer("tiny", base, SETTINGS, exact=exact, device=device)


def assert_undisturbed(trainer, steps, undisturbed, tolerance=2e-5):
    expected, adapter, _ = undisturbed
    np.testing.assert_allclose([s.loss for s in steps], [s.loss for s in expected], rtol=tolerance)
    for name, factors in trainer.adapter().layers.items():
        np.testing.assert_allclose(factors.up, adapter.layers[name].up, atol=tolerance)
        np.testing.assert_allclose(factors.down, adapter.layers[name].down, atol=tolerance)


def assert_near(trainer, steps, undisturbed):
    expected, _, final = undisturbed
    np.testing.assert_allclose([s.loss for s in steps], [s.loss for s in expected], rtol=0.005)
    assert trainer.mean_loss(PAIRS) == pytest.approx(final, rel=0.005)
    assert final < 0.95 * steps[0].loss
    assert not any(step.notice for step in steps)


def test_the_batch_is_halved_as_memory_dwindles(tiny_base, faults, undisturbed):
    trainer, steps = on("cuda", tiny_base), []
    run = trainer.train(PAIRS)
    for faults.room in (4, 2, 2, 1):
        steps.append(next(run))
    assert [step.notice for step in steps] == [
        "",
        "The GPU ran out of memory, so training goes on with 2 pairs at a time.",
        "",
        "The GPU ran out of memory, so training goes on with one pair at a time.",
    ]
    assert [pairs for pairs, *_ in faults.passes] == [4, 4, 2, 2, 2, 2, 2, 1, 1, 1, 1]
    assert trainer.device == "cuda"
    assert_undisturbed(trainer, steps, undisturbed)


@pytest.mark.parametrize(
    ("device", "error"),
    [
        ("cuda", "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
        ("mps", "MPS backend out of memory (MPS allocated: 11.14 GB, max allowed: 18.13 GB)"),
    ],
)
def test_the_cpu_takes_over_midway(tiny_base, faults, undisturbed, device, error, monkeypatch):
    monkeypatch.setitem(batch_runner.TOKENS_AT_ONCE, "cpu", 384)  # room for a whole batch
    trainer = on(device, tiny_base)
    run = trainer.train(PAIRS)
    steps = list(islice(run, 2))
    faults.device, faults.room, faults.error = device, 0, lambda: RuntimeError(error)
    steps += run
    assert [bool(step.notice) for step in steps] == [False, False, True, False]
    assert steps[2].notice == (
        "The GPU ran out of memory even for one pair, "
        "so training goes on with the CPU, which is slower."
    )
    assert (trainer.device, faults.passes[-1][0]) == ("cpu", 4)
    assert faults.models[0]() is None  # The GPU's memory is given back.
    assert_undisturbed(trainer, steps, undisturbed)


def test_a_base_that_does_not_fit_is_loaded_on_the_cpu(tiny_base, faults, undisturbed):
    faults.where, faults.room = "loading", 0
    trainer = on("cuda", tiny_base)
    steps = list(trainer.train(PAIRS))
    assert steps[0].notice.startswith("The model does not fit in the GPU's memory, so")
    assert not any(step.notice for step in steps[1:])
    assert_undisturbed(trainer, steps, undisturbed)


@pytest.mark.parametrize(("room", "device"), [(2, "cuda"), (0, "cpu")])
def test_measuring_survives_too(tiny_base, faults, undisturbed, room, device):
    faults.where, faults.room = "forward", room
    trainer = on("cuda", tiny_base)
    assert trainer.mean_loss(PAIRS) == pytest.approx(undisturbed[0][0].loss, rel=1e-5)
    assert trainer.device == device
    assert "ran out of memory" in next(trainer.train(PAIRS)).notice
    assert trainer.take_notice() == ""


@pytest.mark.parametrize("where", ["loading", "forward"])
def test_a_cpu_without_memory_says_so(tiny_base, faults, where):
    faults.device, faults.where, faults.room, faults.error = "cpu", where, 0, MemoryError
    with pytest.raises(InputError, match="not enough memory"):
        next(on("cpu", tiny_base).train(PAIRS))


def test_other_errors_are_not_hidden(tiny_base, faults):
    faults.room, faults.error = 0, lambda: RuntimeError("shapes cannot be multiplied")
    with pytest.raises(RuntimeError, match="shapes"):
        next(on("cuda", tiny_base).train(PAIRS))


def test_long_pairs_never_meet_in_one_pass(tiny_base, faults):
    pairs = [Pair("a" * length, "b" * length) for length in (100, 100, 600, 20, 20)]
    next(Trainer("tiny", tiny_base, Settings(batch_size=5)).train(pairs))
    assert sum(count for count, *_ in faults.passes) == 5
    over = [(n, again) for n, tokens, again in faults.passes if tokens > 384]
    assert over == [(1, True)]


def test_a_small_budget_keeps_less_and_learns_the_same(tiny_base, monkeypatch, undisturbed):
    def run():
        sizes = []
        trainer = on("cpu", tiny_base)
        with torch.autograd.graph.saved_tensors_hooks(
            lambda tensor: sizes.append(tensor.numel()) or tensor.detach(), lambda tensor: tensor
        ):
            steps = list(trainer.train(PAIRS))
        assert_undisturbed(trainer, steps, undisturbed)
        assert not any(step.notice for step in steps)
        return sum(sizes)

    whole = run()
    monkeypatch.setitem(batch_runner.TOKENS_AT_ONCE, "cpu", 10)
    assert run() < whole / 2


def spoiled_loss(loss):
    return loss * torch.nan


def spoiled_gradient(loss):
    loss.register_hook(lambda gradient: gradient * torch.inf)
    return loss


@pytest.mark.parametrize("spoil", [spoiled_loss, spoiled_gradient])
def test_an_overflow_reaches_neither_factors_nor_checkpoint(tiny_base, faults, tmp_path, spoil):
    trainer, checkpoint = on("cpu", tiny_base), tmp_path / "checkpoint"
    run = trainer.train(PAIRS, checkpoint)
    first, before = next(run), trainer.adapter()
    faults.device, faults.spoil = "cpu", spoil
    second, third = islice(run, 2)
    assert (second.loss, third.loss) == (first.loss, first.loss)
    assert "left out" in second.notice
    assert not third.notice
    for name, factors in trainer.adapter().layers.items():
        np.testing.assert_array_equal(factors.up, before.layers[name].up)
    faults.spoil = None
    resumed = on("cpu", tiny_base)
    (last,) = resumed.train(PAIRS, checkpoint)
    assert resumed.mean_loss(PAIRS) < last.loss < first.loss


def test_a_gpu_that_keeps_overflowing_is_given_up(tiny_base, faults, undisturbed):
    faults.spoil = spoiled_loss
    steps = list(on("cuda", tiny_base).train(PAIRS))
    assert "with the CPU" in steps[2].notice
    assert steps[3].loss == pytest.approx(undisturbed[0][0].loss, rel=1e-5)


@pytest.mark.parametrize("half", [torch.bfloat16, torch.float16])
def test_mixed_precision_learns_what_fp32_does(tiny_base, monkeypatch, undisturbed, half):
    monkeypatch.setattr(lora_model, "half_precision", lambda _: half)
    # In fp16 this scale overflows at first, which must cost no step.
    monkeypatch.setattr(lora_model, "_FIRST_LOSS_SCALE", 2.0**23)
    trainer = on("cpu", tiny_base, exact=False)
    assert_near(trainer, list(trainer.train(PAIRS)), undisturbed)
    assert {factors.up.dtype for factors in trainer.adapter().layers.values()} == {np.dtype("f4")}
    scale = trainer._runner.scaler.get_scale()
    assert 1 < scale < 2**23 if half == torch.float16 else scale == 1


@pytest.mark.parametrize("half", [torch.bfloat16, torch.float16])
def test_a_small_gpu_learns_the_same_in_8_bits(tiny_base, faults, monkeypatch, undisturbed, half):
    monkeypatch.setattr(lora_model, "half_precision", lambda _: half)
    monkeypatch.setattr(lora_model, "free_memory", lambda _: lora_model.FOR_TRAINING + 150_000)
    trainer = on("cuda", tiny_base, exact=False)
    assert_near(trainer, list(trainer.train(PAIRS)), undisturbed)
    assert all(recomputes for *_, recomputes in faults.passes)
    assert any(isinstance(layer, FrozenLinear) for layer in faults.models[0]()._model.modules())


@pytest.mark.parametrize(("major", "half"), [(7, torch.float16), (8, torch.bfloat16)])
def test_emulated_bf16_is_not_taken(monkeypatch, major, half):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(major=major))
    monkeypatch.setattr(torch.cuda, "_check_bf16_tensor_supported", lambda _: True)
    assert lora_model.half_precision("cuda") == half


@pytest.mark.parametrize("device", REAL_GPUS)
@pytest.mark.parametrize("in_fp16", [False, True])
def test_a_real_gpu_learns_what_the_cpu_does(tiny_base, monkeypatch, undisturbed, device, in_fp16):
    if in_fp16:
        monkeypatch.setattr(lora_model, "half_precision", lambda _: torch.float16)
    trainer = on(device, tiny_base, exact=False)
    assert_near(trainer, list(trainer.train(PAIRS)), undisturbed)
    assert trainer.device == device


@pytest.mark.parametrize("device", REAL_GPUS)
@pytest.mark.parametrize("gpu_first", [False, True])
def test_a_checkpoint_goes_between_devices(tiny_base, tmp_path, undisturbed, device, gpu_first):
    first, second = (device, "cpu") if gpu_first else ("cpu", device)
    steps = list(islice(on(first, tiny_base).train(PAIRS, tmp_path / "checkpoint"), 2))
    trainer = on(second, tiny_base)
    steps += trainer.train(PAIRS, tmp_path / "checkpoint")
    assert_undisturbed(trainer, steps, undisturbed, tolerance=1e-3)


@NO_CUDA
def test_a_real_lack_of_memory_ends_on_the_cpu(tiny_base, undisturbed):
    trainer = on("cuda", tiny_base)
    run = trainer.train(PAIRS)
    steps = list(islice(run, 2))
    torch.cuda.empty_cache()
    ballast = []
    torch.cuda.set_per_process_memory_fraction(0.0)  # It binds this process alone.
    try:
        # What is left of the blocks already reserved would be enough for so small a model.
        with pytest.raises(torch.OutOfMemoryError):
            ballast.extend(torch.empty(2**14, device="cuda") for _ in range(2**20))
        steps += run
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert trainer.device == "cpu"
    assert_undisturbed(trainer, steps, undisturbed, tolerance=1e-3)
