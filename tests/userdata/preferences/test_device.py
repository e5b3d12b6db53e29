import pytest

from assistant.errors import InputError
from assistant.rewriting.engine import Engine
from assistant.userdata.options import Options
from assistant.userdata.preferences import device


@pytest.fixture
def computer(monkeypatch):
    def fit(found):
        monkeypatch.setattr(device, "_best_device", lambda: found)
        monkeypatch.setattr(device, "_has_roomy_gpu", lambda: found == "cuda")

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
