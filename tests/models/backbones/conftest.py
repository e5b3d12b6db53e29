import pytest

from assistant.cli.main import main
from assistant.training import corpus
from tests.models.backbones.tiny import make


@pytest.fixture(autouse=True)
def apart(tmp_path, monkeypatch):
    """No network, no models, and ten pairs of each style."""
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    for name in ("formal", "concise", "plain"):
        (tmp_path / "corpus" / name).mkdir(parents=True)
        lines = (corpus.CORPUS / "plain" / "train.jsonl").read_bytes().splitlines(keepends=True)
        lines.sort(key=len)
        (tmp_path / "corpus" / name / "train.jsonl").write_bytes(b"".join(lines[:10]))
        (tmp_path / "corpus" / name / "test.jsonl").write_bytes(lines[10])
    monkeypatch.setattr(corpus, "CORPUS", tmp_path / "corpus")


@pytest.fixture(scope="session", params=["gpt2", "t5"])
def folder(request, tmp_path_factory):
    return make(request.param, tmp_path_factory.mktemp(request.param))


@pytest.fixture
def inkshift(capsys):
    def run(*arguments):
        capsys.readouterr()
        return main([str(each) for each in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def rebuild(inkshift):
    def run(model, styles="formal", steps=1):
        arguments = "--model", model, "--styles", styles, "--steps", steps, "--device", "cpu"
        return inkshift("styles", "rebuild", *arguments)

    return run
