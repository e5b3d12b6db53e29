import pytest

from assistant.errors import InputError
from assistant.rewriting.engine import Engine
from assistant.userdata.options import Options
from assistant.userdata.preferences import device


@pytest.fixture
def computer(monkeypatch):
    def fit(found, free=24e9):
        monkeypatch.setattr(device, "_best_device", lambda: found)
        monkeypatch.setattr(device, "_cuda_memory", lambda: free * (found == "cuda"))

    return fit


@pytest.mark.parametrize(
    ("found", "wanted", "runtime", "expected"),
    [
        ("cpu", "auto", "auto", ("onnx", "cpu")),
        ("mps", "auto", "auto", ("onnx", "cpu")),
        ("cuda", "auto", "auto", ("torch", "cuda")),
        ("cuda", "cpu", "auto", ("onnx", "cpu")),
        ("cuda", "cpu", "torch", ("torch", "cpu")),
        ("cuda", "auto", "onnx", ("onnx", "cpu")),
        ("mps", "gpu", "auto", ("torch", "mps")),
        ("cpu", "auto", "torch", ("torch", "cpu")),
    ],
)
def test_a_device_picks_its_runtime(computer, found, wanted, runtime, expected):
    computer(found)
    options = Options(device=wanted, runtime=runtime)
    assert (device.runtime_for(options), device.device_for(options)) == expected


@pytest.mark.parametrize(
    ("runtime", "cause"), [("auto", "no NVIDIA or Apple GPU"), ("onnx", "only on the CPU")]
)
def test_a_gpu_that_cannot_be_used_is_refused_before_any_download(computer, runtime, cause):
    computer("cpu")
    with pytest.raises(InputError, match=cause):
        Engine().plan(Options(device="gpu", runtime=runtime))


@pytest.mark.parametrize(
    ("free", "expected"),
    [(5e9, ["cuda", "cuda", "cuda"]), (2.5e9, ["cpu", "cuda", "cuda"]), (1e9, ["cpu"] * 3)],
)
def test_each_model_takes_the_gpu_if_it_has_room_there(computer, free, expected):
    """A 6 GB card that also drives a screen has about 5 GB free."""
    computer("cuda", free)
    bases = [device.device_for(Options(model=model)) for model in ("best", "quick")]
    assert [*bases, device.speech_device("auto")] == expected
