"""Bad input exits 2 with one line that names the cause, before any model is needed."""

import io
import json
import sys

import pytest

from assistant.cli.main import main


@pytest.fixture(autouse=True)
def offline_with_no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["rewrite", "--text", " \n"], b"", "empty"),
        (["rewrite", "-"], b"", "empty"),
        (["rewrite"], bytes(range(256)), "binary"),
        (["rewrite", "--text", "hi", "--style", "pirate"], b"", "unknown style 'pirate'"),
        (["rewrite", "--text", "hi", "--model", "huge"], b"", "'huge'"),
        (["rewrite", "--text", "hi", "-n", "11"], b"", "1 to 10"),
        (["rewrite", "--text", "hi", "-n", "0"], b"", "1 to 10"),
        (["rewrite", "--text", "hi", "a.txt"], b"", "not allowed with"),
        (["rewrite", "--text", "hi", "-o", "nowhere/out.txt"], b"", "out.txt"),
        (["rewrite", "absent.txt"], b"", "cannot read absent.txt"),
        (["rewrite", "."], b"", "cannot read ."),
        (["rewrite", "--text", "hi there"], b"", "models import"),
        (["rewrite", "--jsonl"], b"", "empty"),
        (["rewrite", "--jsonl"], b"\nhello\n", "line 2: it is not JSON"),
        (["rewrite", "--jsonl"], b'{"txt": "a"}', 'no "text"'),
        (["rewrite", "--jsonl"], b'{"text": 5}', "must be a string"),
        (["rewrite", "--jsonl"], b'{"text": "\\ud800"}', "Unicode"),
        (["score", "--jsonl"], b'{"text": "a", "source": []}', '"source" must be a string'),
        (["rewirte"], b"", "neither a file nor a command"),
    ],
)
def test_one_line_names_the_cause(arguments, stdin, cause, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert cause in line
    assert not out


def test_styles_are_listed_without_models(capsys):
    assert main(["styles", "list", "--json"]) == 0
    assert "formal" in [style["name"] for style in json.loads(capsys.readouterr().out)]
