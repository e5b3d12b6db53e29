from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from assistant.models import whisper_sizes
from assistant.models.store import ModelStore
from assistant.models.whisper_sizes import small_keeps_up


@pytest.mark.parametrize(
    ("system", "machine", "extensions", "cores", "gibibytes", "expected"),
    [
        ("win32", "AMD64", ["AVX", "AVX2"], 2, 7.6, True),
        ("linux", "x86_64", ["X86_V3"], 2, 7.6, True),
        ("darwin", "arm64", ["ASIMD"], 8, 8, True),
        ("win32", "AMD64", ["AVX"], 4, 16, False),
        ("linux", "aarch64", ["ASIMD"], 4, 8, False),
        ("linux", "x86_64", ["X86_V3"], 1, 16, False),
        ("linux", "x86_64", ["X86_V3"], 4, 3.8, False),
    ],
)
def test_small_needs_vectors_cores_and_memory(
    monkeypatch, system, machine, extensions, cores, gibibytes, expected
):
    monkeypatch.setattr(whisper_sizes, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(whisper_sizes, "platform", SimpleNamespace(machine=lambda: machine))
    monkeypatch.setattr(np, "show_config", lambda mode: {"SIMD Extensions": {"found": extensions}})
    monkeypatch.setattr(psutil, "cpu_count", lambda: cores)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gibibytes * 2**30))
    assert small_keeps_up() is expected


def test_numpy_and_torch_agree_about_this_processor():
    from torch.backends.cpu import get_cpu_capability

    assert whisper_sizes._has_avx2() == (get_cpu_capability() in ("AVX2", "AVX512"))


@pytest.mark.parametrize(
    ("setting", "device", "keeps_up", "ready", "size"),
    [
        ("auto", "cpu", True, [], "small"),
        ("auto", "cpu", True, ["base"], "base"),
        ("auto", "cpu", True, ["base", "small"], "small"),
        ("auto", "cpu", False, ["small"], "base"),
        ("auto", "cuda", False, ["base"], "small"),
        ("base", "cpu", True, ["small"], "base"),
        ("small", "cpu", False, ["base"], "small"),
    ],
)
def test_a_chosen_size_stays_and_auto_spares_a_second_download(
    monkeypatch, tmp_path, setting, device, keeps_up, ready, size
):
    store = ModelStore(tmp_path)
    monkeypatch.setattr(whisper_sizes, "small_keeps_up", lambda: keeps_up)
    monkeypatch.setattr(store, "plan", lambda needs: needs[0].model.split("-")[1] not in ready)
    assert store.speech_size(setting, device) == size
