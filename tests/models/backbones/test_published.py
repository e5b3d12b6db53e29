"""A model by its Hub name, from a small Hub on the loopback interface."""

import hashlib
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.models.added import backbones
from tests.models.backbones.tiny import make

REVISION = "a" * 40


def row(name, content):
    oid = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    lfs = {"lfs": {"oid": hashlib.sha256(content).hexdigest()}} if "safetensors" in name else {}
    return {"type": "file", "path": name, "size": len(content), "oid": oid, **lfs}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        content = self.server.pages.get(self.path)
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        return content

    def do_GET(self):
        if "/resolve/" in self.path:
            self.server.fetched.append(self.path.rpartition("/")[2])
        self.wfile.write(self.do_HEAD() or b"")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    files = {path.name: path.read_bytes() for path in make("gpt2", tmp_path / "model").iterdir()}
    files |= {"pytorch_model.bin": b"pickle", "modeling.py": b"code"}
    about = {"sha": REVISION, "cardData": {"license": "mit"}}
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fetched = []
        server.pages = {
            "/api/models/tiny/gpt/revision/main": json.dumps(about).encode(),
            f"/api/models/tiny/gpt/tree/{REVISION}": json.dumps(
                [row(*file) for file in files.items()]
            ).encode(),
            **{f"/tiny/gpt/resolve/{REVISION}/{name}": data for name, data in files.items()},
        }
        monkeypatch.delenv("HF_HUB_OFFLINE")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_only_what_is_needed_is_fetched_once(hub, rebuild, inkshift, tmp_path, monkeypatch):
    assert "styles rebuild" in inkshift("rewrite", "--text", "hi", "--model", "tiny/gpt")[2]
    assert not hub.fetched
    status, _, err = rebuild("tiny/gpt")
    assert status == 0
    assert err.startswith("Inkshift needs to download")
    assert "(tiny/gpt, mit)" in err
    assert hub.fetched == ["config.json", "tokenizer.json", "model.safetensors"]

    (backbone,) = backbones()
    assert inkshift("models", "remove", backbone.name)[0] == 0
    assert not list((tmp_path / "models").rglob("*.safetensors"))
    assert inkshift("models", "download", backbone.name)[0] == 0
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "Trained concise" in rebuild("tiny/gpt", "concise")[1]
    assert "already" in rebuild(tmp_path / "model", "concise")[1]


def test_nothing_is_fetched_if_the_user_declines(hub, rebuild, monkeypatch):
    monkeypatch.setattr("assistant.cli.models.is_terminal", lambda _: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert rebuild("tiny/gpt")[0] == 2
    assert (hub.fetched, backbones()) == ([], [])


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_file_that_is_not_as_listed_is_refused(hub, rebuild, name):
    path = f"/tiny/gpt/resolve/{REVISION}/{name}"
    hub.pages[path] = hub.pages[path][::-1]
    status, _, err = rebuild("tiny/gpt")
    assert status == 2
    assert "wrong checksum" in err


def test_an_unknown_name(hub, rebuild):
    assert "has no such model" in rebuild("tiny/other")[2]
