"""Starting a program loads no heavy library that it does not need yet."""

import subprocess
import sys

import pytest

from tests.paths import ROOT

MODEL_LIBRARIES = {"torch", "transformers", "peft", "onnxruntime"}
# run.py installs these only for the commands that need them.
DESKTOP = {"PySide6", "av", "whisper", "silero_vad", "sounddevice"}


@pytest.mark.parametrize(
    ("module", "barred"),
    [
        ("ui.window", MODEL_LIBRARIES),
        ("assistant.cli.main", MODEL_LIBRARIES | DESKTOP | {"sklearn", "sacrebleu", "matplotlib"}),
        ("inkshift", MODEL_LIBRARIES | {"PySide6"}),
        (
            "assistant.rewriting.engine",
            DESKTOP | {"torch", "transformers", "tensorflow", "wordfreq"},
        ),
    ],
)
def test_importing_loads_none_of(module, barred):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert module in loaded
    assert not barred & set(loaded)
