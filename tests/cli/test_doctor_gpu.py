"""A made-up computer: its PCI devices, its nvidia-smi and its torch."""

import sys
from types import SimpleNamespace

import pytest

from assistant import nvidia
from assistant.cli import diagnosis as doctor

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="nvidia-smi is a shell script here")

OLD = "echo '| NVIDIA-SMI 535.54   Driver Version: 535.54   CUDA Version: 12.2 |'"
NEW = "echo '| NVIDIA-SMI 580.65   Driver Version: 580.65   CUDA Version: 13.0 |'"
BROKEN = "echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18"
BUILT = ("sm_75", "sm_80", "sm_90")


@pytest.fixture
def examine(tmp_path, monkeypatch):
    def examine(*, smi=None, cuda="13.2", capability=None, built=BUILT, kind="0x030000"):
        card = tmp_path / "pci" / "0000:01:00.0"
        card.mkdir(parents=True)
        (card / "vendor").write_text("0x10de\n")
        (card / "class").write_text(f"{kind}\n")
        if smi:
            (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{smi}\n")
            (tmp_path / "nvidia-smi").chmod(0o755)

        def get_capability():
            if isinstance(capability, Exception):
                raise capability
            return capability

        torch = SimpleNamespace(
            version=SimpleNamespace(cuda=cuda),
            cuda=SimpleNamespace(
                is_available=lambda: capability is not None,
                get_device_name=lambda: "GeForce",
                get_device_capability=get_capability,
                get_arch_list=lambda: list(built),
            ),
            backends=SimpleNamespace(mps=SimpleNamespace(is_available=lambda: False)),
        )
        monkeypatch.setitem(sys.modules, "torch", torch)
        return doctor._gpu()

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(nvidia, "_PCI_DEVICES", tmp_path / "pci")
    monkeypatch.setattr(nvidia, "_DRIVER_FILES", ())
    return examine


@pytest.mark.parametrize(
    ("computer", "cause", "remedy"),
    [
        (
            {"smi": OLD, "cuda": None},
            "built without CUDA",
            "CUDA 12.2 or older, as https://pytorch",
        ),
        ({}, "driver is not installed", "NVIDIA's current driver"),
        ({"cuda": None}, "not installed and this torch is built without", "; then uninstall torch"),
        ({"smi": BROKEN}, "version mismatch", "restart"),
        ({"smi": OLD}, "too old: it runs CUDA 12.2, and torch needs 13.2", "current driver"),
        ({"smi": NEW}, "cannot reach it", "current driver"),
        ({"smi": NEW, "capability": (6, 1)}, "compute capability 6.1", "an older CUDA"),
        ({"smi": NEW, "capability": (12, 0)}, "compute capability 12.0", "a newer CUDA"),
        ({"smi": NEW, "capability": RuntimeError("busy\nDebug it")}, "start (busy)", "restart"),
    ],
)
def test_a_gpu_that_torch_cannot_use_has_its_cause_and_remedy(examine, computer, cause, remedy):
    finding = examine(**computer)
    assert finding.status == "note"
    assert cause in finding.detail
    assert remedy in finding.remedy


@pytest.mark.parametrize(
    ("capability", "built"),
    [
        ((8, 9), BUILT),
        ((12, 0), (*BUILT, "compute_90")),
        ((10, 0), ["sm_100"]),
        ((9, 4), ["gfx942"]),
    ],
)
def test_a_gpu_that_works(examine, capability, built):
    finding = examine(smi=NEW, capability=capability, built=built)
    assert finding == doctor.Finding("gpu", "ok", "GeForce (CUDA)")


def test_nvidias_sound_chip_is_no_gpu(examine):
    assert examine(kind="0x040300", cuda=None).status == "ok"


def test_a_bundle_is_not_told_to_use_pip(examine, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert examine(smi=NEW, cuda=None).remedy.startswith("use a CUDA bundle")


def test_a_hidden_gpu(examine, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert examine(smi=NEW).remedy == "unset CUDA_VISIBLE_DEVICES"


def test_a_driver_that_hangs(examine, monkeypatch):
    monkeypatch.setattr(nvidia, "_PATIENCE", 0.2)
    assert "does not answer" in examine(smi="exec /bin/sleep 30").detail
