"""What works on this computer, and the remedy where something does not. Uses no network."""

import ctypes.util
import importlib
import importlib.metadata
import os
import platform
import sys
import tempfile
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Literal

import psutil

from assistant import nvidia
from assistant.errors import InkshiftError
from assistant.models.disk import format_size, free_space, nearest_existing
from assistant.models.manifest import BASES, MODELS, default_base, for_rewriting
from assistant.models.store import ModelStore, State, Status
from assistant.paths import RESOURCES, data_folder
from assistant.results import Progress
from assistant.rewriting.universal.installation import DOWNLOAD, VARIABLE, EncoderInstallation
from assistant.rewriting.universal.process import INSTALL, TITLE, has_extra
from assistant.system_libraries import cpp_runtime_problem, how_to_install, window_problem
from assistant.work import Work

__all__ = ["Finding", "describe_computer", "examine", "window_problem"]

_LIBRARIES = (
    "av",
    "httpx2",
    "markdown-it-py",
    "numpy",
    "onnx",
    "onnxruntime",
    "openai-whisper",
    "peft",
    "safetensors",
    "silero-vad",
    "sounddevice",
    "soxr",
    "tokenizers",
    "torch",
    "transformers",
)
_LEAST_MEMORY = 3_500_000_000  # bytes
_REINSTALL = "reinstall Inkshift; in a clone, delete .venv and run `python run.py`"
_NEW_DRIVER = "install NVIDIA's current driver and restart the computer"


@dataclass(frozen=True)
class Finding:
    """A `note` limits a feature or is dealt with on first use. A `problem` needs the user."""

    name: str
    status: Literal["ok", "note", "problem"]
    detail: str
    remedy: str = ""


def examine(store: ModelStore) -> Work[list[Finding]]:
    """Hashes every model file, so it takes some seconds."""
    models = []
    for name in store.models:
        models.append(_model((yield from store.verify(name))))
    models.append((yield from _universal(EncoderInstallation(store.root))))
    yield Progress("Checking this computer")
    return [
        Finding("python", "ok", f"{platform.python_version()} at {sys.executable}"),
        _libraries(),
        _memory(),
        _disk(store),
        *models,
        *(_adapter(base, RESOURCES / "styles" / "formal") for base in BASES),
        _data_folder(data_folder()),
        _gpu(),
        _window(),
        _microphone(),
    ]


def describe_computer() -> list[Finding]:
    """What a report of a fault needs, with no name or path of the user's."""
    gpu = _gpu()
    return [
        Finding("system", "ok", f"{platform.platform()}, Python {platform.python_version()}"),
        _libraries(),
        _memory(),
        replace(gpu, remedy=gpu.remedy and "run `inkshift doctor` for the remedy"),
    ]


def _libraries() -> Finding:
    versions, missing = [], []
    for name in _LIBRARIES:
        try:
            versions.append(f"{name} {importlib.metadata.version(name)}")
        except importlib.metadata.PackageNotFoundError:
            missing.append(name)
    if missing:
        return Finding("libraries", "problem", f"missing: {', '.join(missing)}", _REINSTALL)
    if problem := cpp_runtime_problem():
        cause, _, remedy = problem.partition("; ")
        return Finding("libraries", "problem", cause, remedy)
    return Finding("libraries", "ok", ", ".join(versions))


def _memory() -> Finding:
    memory = psutil.virtual_memory()
    detail = (
        f"{format_size(memory.total)}, of which {format_size(memory.available)} is free; "
        f"the default model is {default_base()}"
    )
    if memory.available < _LEAST_MEMORY:
        return Finding("memory", "note", detail, "close other programs, or use `--model quick`")
    return Finding("memory", "ok", detail)


def _disk(store: ModelStore) -> Finding:
    plan = store.plan(for_rewriting(default_base(), "onnx", "entailment"))
    free = free_space(store.root)
    detail = f"{format_size(free)} free for models in {store.root}"
    elsewhere = "or set INKSHIFT_MODELS to another folder"
    if plan and (cause := _why_unwritable(store.root)):
        detail = f"cannot write to {store.root}: {cause}"
        return Finding("disk", "problem", detail, f"make it writable, {elsewhere}")
    if free < plan.disk_bytes:
        detail += f", and rewriting needs {format_size(plan.disk_bytes)}"
        return Finding("disk", "problem", detail, f"make room, {elsewhere}")
    return Finding("disk", "ok", detail)


def _model(status: Status) -> Finding:
    name = status.model.name
    label = f"model {name}"
    detail = f"source {status.source}, conversion {status.converted}"
    command = f"run `inkshift models download {name}`"
    if State.DAMAGED in (status.source, status.converted):
        return Finding(label, "problem", detail, f"{command} to repair it")
    if status.converted is not State.READY:
        return Finding(label, "note", detail, f"{command}, or leave it until its first use")
    if name in BASES and status.source is not State.READY:
        return Finding(label, "note", detail, f"{command} before training, which needs the source")
    return Finding(label, "ok", f"ready, {format_size(status.disk_bytes)}")


def _universal(installation: EncoderInstallation) -> Work[Finding]:
    label = "model use"
    if not has_extra():
        return Finding(label, "note", f"{TITLE} is optional, and needs TensorFlow", INSTALL)
    if installation.address and not installation.is_present():
        return Finding(label, "note", f"{TITLE} is optional, and not downloaded", DOWNLOAD)
    try:
        yield from installation.verify()
    except InkshiftError as error:
        remedy = (
            f"{DOWNLOAD} to repair it" if installation.address else f"correct or unset {VARIABLE}"
        )
        return Finding(label, "problem", str(error), remedy)
    from assistant.rewriting.universal.head import require_head  # slow to import

    try:
        require_head(installation.head_folder, installation.folder)
    except InkshiftError as error:
        cause, _, remedy = str(error).rpartition("; ")
        return Finding(label, "note", f"ready for preservation, but {cause}", remedy)
    return Finding(label, "ok", f"ready in {installation.folder}, with its formality head")


def _adapter(base: str, folder: Path) -> Finding:
    label = f"adapter {base}"
    path = folder / f"{base}.safetensors"
    try:
        # Imported here because the window's launcher imports this module, and must be quick.
        from assistant.models.adapter import load_adapter

        adapter = load_adapter(path)
    except (InkshiftError, ImportError) as error:
        return Finding(label, "problem", str(error), "get a fresh copy of Inkshift")
    if (adapter.base, adapter.prompt_version) != (
        MODELS[base].repository,
        BASES[base].prompt.version,
    ):
        detail = f"{path} was trained for another base or prompt"
        return Finding(label, "problem", detail, "get a fresh copy of Inkshift")
    return Finding(label, "ok", f"formal, {len(adapter.layers)} layers")


def _data_folder(folder: Path) -> Finding:
    if cause := _why_unwritable(folder):
        remedy = "make it writable, or set INKSHIFT_HOME to another folder"
        return Finding("data folder", "problem", f"cannot write to {folder}: {cause}", remedy)
    return Finding("data folder", "ok", str(folder))


def _why_unwritable(folder: Path) -> str | None:
    """Tries it, since permission bits say nothing of a full or read-only disk."""
    try:
        with tempfile.TemporaryFile(dir=nearest_existing(folder), buffering=0) as file:
            file.write(b"?")
    except OSError as error:
        return error.strerror or str(error)
    return None


def _gpu() -> Finding:
    with warnings.catch_warnings(action="ignore"):
        try:
            torch = importlib.import_module("torch")
            cuda, apple = torch.cuda.is_available(), torch.backends.mps.is_available()
        except (ImportError, OSError, RuntimeError) as error:
            detail = f"torch does not start: {' '.join(str(error).split())}"
            return Finding("gpu", "problem", detail, _REINSTALL)
        if cuda:
            return _seen_card(torch)
    if apple:
        return Finding("gpu", "ok", "Apple GPU")
    if nvidia.has_driver() or nvidia.has_card():
        return _unseen_card(torch.version.cuda)
    return Finding("gpu", "ok", "none that torch can use, so everything runs on the CPU")


def _seen_card(torch: ModuleType) -> Finding:
    """torch calls a card available even if it has no code for it."""
    try:
        name, capability = torch.cuda.get_device_name(), torch.cuda.get_device_capability()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        return _idle_gpu(f"the NVIDIA GPU does not start ({cause})", _NEW_DRIVER)
    built = torch.cuda.get_arch_list()
    if nvidia.is_built_for(capability, built):
        return Finding("gpu", "ok", f"{name} (CUDA)")
    age = "an older" if capability < nvidia.oldest_built_for(built) else "a newer"
    return _idle_gpu(
        f"{name} has compute capability {capability[0]}.{capability[1]}, "
        f"and this torch is built for {', '.join(built)}",
        _replace_torch(f"a build for {age} CUDA"),
    )


def _unseen_card(build: str | None) -> Finding:
    """`build` is the CUDA that torch was built for."""
    causes, remedies = [], []
    driver = nvidia.ask_driver()
    runs = "{}.{}".format(*driver.cuda) if driver.cuda else None
    if not nvidia.has_driver():
        causes.append("NVIDIA's driver is not installed")
        remedies.append(_NEW_DRIVER)
    elif driver.failure:
        causes.append(f"its driver does not work ({driver.failure})")
        remedies.append(_NEW_DRIVER)
    # A driver runs every build of its own major version.
    elif build and driver.cuda and driver.cuda[0] < int(build.partition(".")[0]):
        causes.append(f"its driver is too old: it runs CUDA {runs}, and torch needs {build}")
        remedies.append(f"{_NEW_DRIVER}, or {_replace_torch(f'a build for CUDA {runs} or older')}")
    if not build:
        causes.append("this torch is built without CUDA")
        remedies.append(_replace_torch(f"a build for CUDA{f' {runs} or older' if runs else ''}"))
    if "CUDA_VISIBLE_DEVICES" in os.environ and not causes:
        causes.append("CUDA_VISIBLE_DEVICES hides it")
        remedies.append("unset CUDA_VISIBLE_DEVICES")
    cause = " and ".join(causes) or f"torch, built for CUDA {build}, cannot reach it"
    return _idle_gpu(
        f"there is an NVIDIA GPU, but {cause}", "; then ".join(remedies) or _NEW_DRIVER
    )


def _idle_gpu(cause: str, remedy: str) -> Finding:
    return Finding("gpu", "note", f"{cause}, so everything runs on the CPU", remedy)


def _replace_torch(build: str) -> str:
    if getattr(sys, "frozen", False):  # A bundle's torch cannot be replaced.
        return f"use a CUDA bundle of Inkshift, whose torch is {build}"
    return (
        f"uninstall torch from {sys.prefix} and install {build}, "
        "as https://pytorch.org/get-started/locally/ shows"
    )


def _window() -> Finding:
    problem = window_problem()
    if problem is None:
        return Finding("window", "ok", "Qt has its system libraries and a display")
    detail, _, remedy = problem.partition("; ")
    return Finding("window", "note", detail, remedy)


def _microphone() -> Finding:
    instead = "`inkshift transcribe` works without it"
    # Elsewhere PortAudio comes inside the Python package that uses it.
    if sys.platform == "linux" and not ctypes.util.find_library("portaudio"):
        detail = f"PortAudio is missing; {instead}"
        return Finding("microphone", "note", detail, how_to_install(["libportaudio"]))
    from assistant.speech.microphone import microphones

    try:
        names = [microphone.name for microphone in microphones()]
    except InkshiftError as error:
        return Finding("microphone", "note", str(error), instead)
    if not names:
        return Finding("microphone", "note", "none was found", f"connect one; {instead}")
    return Finding("microphone", "ok", ", ".join(dict.fromkeys(names)))
