"""A GPU that fails, played by the CPU's runtime with a fault put in."""

import weakref
from types import SimpleNamespace

import pytest
import torch

from assistant.cli.main import main
from assistant.models.manifest import Need
from assistant.models.runtimes import reference
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.results import Fallback, SegmentResult
from assistant.rewriting.engine import Engine
from assistant.userdata.options import Options
from assistant.userdata.preferences import device

OPTIONS = Options(model="quick", candidates=1)
FULL = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB")


@pytest.fixture
def gpu(installed, monkeypatch):
    gpu = SimpleNamespace(error=None, loaded=[])

    def fail():
        if gpu.error:
            raise type(gpu.error)(*gpu.error.args)

    class Faulty(OnnxRuntime):
        def __init__(self, folder, device):
            gpu.loaded.append(weakref.ref(self))
            fail()
            super().__init__(installed.folder(Need("quick", converted=True)))

        def _forward(self, *arguments):
            fail()
            return super()._forward(*arguments)

    monkeypatch.setattr(reference, "TorchRuntime", Faulty)
    monkeypatch.setattr(device, "_best_device", lambda: "cuda")
    monkeypatch.setattr(device, "_cuda_memory", lambda: 6e9)
    return gpu


def test_the_cpu_goes_on_from_the_sentence_in_hand_and_stays_in_use(installed, gpu):
    engine, steps, converted = Engine(installed), [], []
    engine.convert = lambda needs: converted.extend(needs) or ()
    for step in engine.rewrite("gonna be late.\n\ncant come", OPTIONS):
        steps.append(step)
        if isinstance(step, SegmentResult):
            gpu.error = RuntimeError("CUDA error: unspecified launch failure")
    first, fallback, second = (s for s in steps if isinstance(s, SegmentResult | Fallback))
    assert (first.source, second.source) == ("gonna be late.", "cant come")
    assert "cannot" in second.output
    assert "CPU, which is slower, since the GPU failed" in fallback.activity
    assert Need("quick", converted=True) in converted
    assert "on the CPU" in next(engine.rewrite("cant come", OPTIONS)).activity
    assert [runtime() for runtime in gpu.loaded] == [None]


def test_a_base_that_does_not_fit_gives_a_warning_and_a_rewrite(gpu, capsys):
    gpu.error = FULL
    assert main(["rewrite", "--model", "quick", "-n", "1", "--text", "cant come"]) == 0
    out, err = capsys.readouterr()
    assert "cannot" in out
    assert err.startswith("warning: Rewriting goes on with the CPU")
    assert "ran out of memory" in err


def test_other_errors_are_not_hidden(installed, gpu):
    gpu.error = RuntimeError("shapes cannot be multiplied")
    with pytest.raises(RuntimeError, match="shapes"):
        list(Engine(installed).rewrite("cant come", OPTIONS))
