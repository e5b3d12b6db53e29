import io
import json
import subprocess
import sys

import pytest

from assistant.cli.main import main
from assistant.rewriting.universal.installation import VARIABLE, EncoderInstallation
from tests.rewriting.universal import small_model


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved_models")
    subprocess.run([sys.executable, small_model.__file__, folder], check=True)
    return folder


@pytest.fixture(autouse=True)
def installation(tmp_path, monkeypatch):
    """An empty models folder. The variable keeps every test away from the published address."""
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv(VARIABLE, str(tmp_path / "nowhere"))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    return EncoderInstallation(tmp_path / "models")


@pytest.fixture
def model(built, monkeypatch, installation):
    monkeypatch.setenv(VARIABLE, str(built / "model"))
    return built / "model"


@pytest.fixture
def inkshift(capsys, monkeypatch):
    def run(*arguments, rows=()):
        lines = "".join(f"{json.dumps(row)}\n" for row in rows)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        return main(arguments), *capsys.readouterr()

    return run
