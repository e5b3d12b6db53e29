import sys
from types import SimpleNamespace

import psutil
import pytest

from assistant import nvidia
from assistant.errors import InputError
from assistant.models.gpu import free_memory, total_memory
from assistant.training.memory import memory_notes
from assistant.userdata.preferences.device import training_device


@pytest.fixture
def computer(monkeypatch):
    def fit(gpu, capability=(8, 6)):
        torch = SimpleNamespace(
            cuda=SimpleNamespace(
                is_available=lambda: gpu == "cuda",
                get_device_capability=lambda: capability,
                get_arch_list=lambda: ["sm_75", "sm_80"],
                mem_get_info=lambda: (3, 8),
                get_device_properties=lambda _: SimpleNamespace(total_memory=8),
            ),
            backends=SimpleNamespace(mps=SimpleNamespace(is_available=lambda: gpu == "mps")),
            mps=SimpleNamespace(
                recommended_max_memory=lambda: 12, driver_allocated_memory=lambda: 1
            ),
        )
        # With None in its place, importing torch fails.
        monkeypatch.setitem(sys.modules, "torch", torch if gpu else None)
        monkeypatch.setattr(nvidia, "has_driver", lambda: gpu == "cuda")
        system = SimpleNamespace(platform="darwin" if gpu == "mps" else "linux")
        monkeypatch.setattr("assistant.userdata.preferences.device.sys", system)
        memory = SimpleNamespace(total=16, available=5)
        monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
        return torch

    return fit


@pytest.mark.parametrize(
    ("gpu", "setting", "expected"),
    [
        ("cuda", "auto", ("cuda", 3, 8)),
        ("cuda", "gpu", ("cuda", 3, 8)),
        ("cuda", "cpu", ("cpu", 5, 16)),
        ("mps", "auto", ("mps", 5, 12)),
        ("mps", "cpu", ("cpu", 5, 16)),
        (None, "auto", ("cpu", 5, 16)),
    ],
)
def test_the_best_device_and_its_memory(computer, gpu, setting, expected):
    computer(gpu)
    device = training_device(setting)
    assert (device, free_memory(device), total_memory(device)) == expected


@pytest.mark.parametrize(("gpu", "capability"), [(None, None), ("cuda", (6, 1)), ("cuda", (12, 0))])
def test_a_gpu_that_torch_cannot_use_is_none(computer, gpu, capability):
    computer(gpu, capability)
    assert training_device("auto") == "cpu"
    with pytest.raises(InputError, match="no NVIDIA or Apple GPU"):
        training_device("gpu")


def test_a_card_too_full_to_answer_has_no_room(computer):
    def full():
        raise RuntimeError("CUDA error: out of memory")

    computer("cuda").cuda.mem_get_info = full
    assert free_memory("cuda") == 0


def test_an_8_gb_card_has_room_to_train_the_best_model(computer):
    cuda = computer("cuda").cuda
    cuda.mem_get_info = lambda: (7e9, 8e9)
    assert memory_notes("best", "cuda") == []
    cuda.mem_get_info = lambda: (3e9, 4e9)
    assert "will be slower" in memory_notes("best", "cuda")[0]
