import re
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from assistant.models import manifest
from assistant.models.hub import Hub
from assistant.models.manifest import BASES, MODELS, Need
from assistant.models.whisper_sizes import SIZES
from tests.paths import ROOT


@pytest.mark.parametrize("model", MODELS.values(), ids=list(MODELS))
def test_every_file_is_pinned(model):
    assert re.fullmatch("[0-9a-f]{40}", model.revision)
    # openai-whisper brings its own tokenizer.
    third = "generation_config.json" if "whisper" in model.name else "tokenizer.json"
    names = {file.name for file in model.files}
    assert {"config.json", third} <= names
    assert names & {"model.safetensors", "model.safetensors.index.json"}
    assert all(re.fullmatch("[0-9a-f]{64}", file.sha256) and file.size for file in model.files)


@pytest.mark.parametrize(
    ("gibibytes", "base"), [(7.6, "quick"), (10, "quick"), (11.4, "best"), (32, "best")]
)
def test_default_base_follows_memory(monkeypatch, gibibytes, base):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gibibytes * 2**30))
    assert manifest.default_base() == base


def test_needs_of_features():
    onnx = manifest.for_rewriting("best", "onnx", "entailment")
    torch = manifest.for_rewriting("best", "torch", "embedding")
    assert onnx == [Need("best", True), Need("entailment", True)]
    assert torch == [Need("best", False), Need("entailment", True), Need("embedding", True)]
    assert manifest.for_training("best") == [Need("best", False)]
    assert set(manifest.for_everything("best")) == {*onnx, *torch, Need("whisper-base", True)}
    needs = [need for base in BASES for need in manifest.for_everything(base)]
    needs += [need for size in SIZES for need in manifest.for_dictation(size)]
    assert {need.model for need in needs} == set(MODELS)


@pytest.mark.parametrize(
    ("size", "device", "model"),
    [("auto", "cpu", "base"), ("auto", "cuda", "small"), ("tiny", "cuda", "tiny")],
)
def test_the_size_of_whisper_follows_the_device(size, device, model):
    assert manifest.for_dictation(size, device) == [Need(f"whisper-{model}", True)]


def test_store_and_doctor_import_nothing_heavy():
    code = (
        "import sys, assistant.cli.doctor;"
        "print(*{'torch', 'numpy', 'httpx2', 'huggingface_hub', 'PySide6'} & set(sys.modules))"
    )
    root = ROOT
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b""


def test_hub_follows_the_usual_variables(monkeypatch, tmp_path):
    for name in ("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", "https://me:secret@mirror.example/hub/")
    monkeypatch.setenv("HF_HUB_OFFLINE", "TRUE")
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "soon")
    hub = Hub.from_environment()
    assert (hub.cache, hub.offline, hub.host) == (tmp_path / "hub", True, "mirror.example")
    assert hub.read_timeout == Hub().read_timeout
    model = MODELS["quick"]
    assert hub.url(model, model.files[0]).endswith(
        f"example/hub/{model.repository}/resolve/{model.revision}/config.json"
    )
