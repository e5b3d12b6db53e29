"""The core never imports Qt or the window, and the window never imports a model library."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODEL_LIBRARIES = {"torch", "transformers", "peft", "onnxruntime"}


def imported_by(package):
    names = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module or "")
    return {name.partition(".")[0] for name in names}


def test_the_core_names_no_qt():
    assert imported_by("assistant") & {"PySide6", "ui", "torch"} == {"torch"}


@pytest.mark.parametrize(
    ("module", "barred"),
    [
        ("ui.window", MODEL_LIBRARIES),
        ("assistant.cli.main", MODEL_LIBRARIES | {"PySide6", "sklearn", "sacrebleu", "matplotlib"}),
        ("inkshift", MODEL_LIBRARIES | {"PySide6"}),
        ("assistant.engine", {"torch", "transformers", "tensorflow", "PySide6"}),
    ],
)
def test_importing_loads_none_of(module, barred):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert module in loaded
    assert not barred & set(loaded)
