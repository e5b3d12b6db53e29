"""Starting a program loads no heavy library that it does not need yet."""

import subprocess
import sys

import pytest

from tests.paths import ROOT

MODEL_LIBRARIES = {"torch", "transformers", "peft", "onnxruntime"}


@pytest.mark.parametrize(
    ("module", "barred"),
    [
        ("ui.window", MODEL_LIBRARIES),
        ("assistant.cli.main", MODEL_LIBRARIES | {"PySide6", "sklearn", "sacrebleu", "matplotlib"}),
        ("inkshift", MODEL_LIBRARIES | {"PySide6"}),
        ("assistant.rewriting.engine", {"torch", "transformers", "tensorflow", "PySide6"}),
    ],
)
def test_importing_loads_none_of(module, barred):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert module in loaded
    assert not barred & set(loaded)
