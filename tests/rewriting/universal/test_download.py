"""The real tensorflow-hub, fetching from a server on this computer."""

import io
import subprocess
import sys
import tarfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from assistant.cli import diagnosis as doctor
from assistant.rewriting.universal.installation import VARIABLE
from assistant.work import finish

DOWNLOAD = ("models", "download", "use")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.asked.set()
        self.server.may_answer.wait()
        with suppress(OSError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.server.archive)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(built, installation, monkeypatch):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as packed:
        packed.add(built / "model", ".")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.archive, server.requests = archive.getvalue(), []
        server.asked, server.may_answer = threading.Event(), threading.Event()
        server.may_answer.set()
        monkeypatch.setenv(VARIABLE, f"http://127.0.0.1:{server.server_port}/use/5")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def test_download_repair_and_removal(hub, installation, inkshift):
    code, out, _ = inkshift(*DOWNLOAD)
    assert (code, out) == (0, "Ready: use\n")
    assert hub.requests == ["/use/5?tf-hub-format=compressed"]
    assert [path.name for path in installation.home.iterdir()] == ["source"]
    assert "Universal Sentence Encoder" in inkshift("models", "list")[1]
    assert inkshift(*DOWNLOAD)[0] == 0  # loads it again
    assert len(hub.requests) == 1

    (weights,) = installation.folder.glob("variables/*.data-*")
    whole = weights.read_bytes()
    weights.write_bytes(whole[:100] + bytes(100) + whole[200:])
    assert inkshift(*DOWNLOAD)[0] == 0
    assert weights.read_bytes() == whole

    assert inkshift("models", "remove", "use")[1].startswith("Removed use")
    assert not installation.home.exists()


def test_nothing_else_fetches_it(hub, installation, inkshift, monkeypatch):
    for command in (("score", "--jsonl"), ("rewrite", "--text", "hi")):
        for flag in ("--preservation", "--formality"):
            code, _, err = inkshift(*command, flag, "use")
            assert (code, err.count("\n")) == (2, 1)
            assert "inkshift models download use" in err
    finding = finish(doctor._universal(installation))
    assert (finding.status, finding.remedy) == ("note", "run `inkshift models download use`")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "HF_HUB_OFFLINE is set" in inkshift(*DOWNLOAD)[2]
    assert not hub.requests


def test_a_download_cut_short_leaves_nothing(hub, installation, inkshift):
    hub.archive = hub.archive[: len(hub.archive) // 2]
    code, _, err = inkshift(*DOWNLOAD)
    assert code == 2
    assert "cannot download the Universal Sentence Encoder from 127.0.0.1" in err.splitlines()[-1]
    assert not list(installation.home.iterdir())


def test_tensorflow_ends_with_a_killed_parent(hub):
    hub.may_answer.clear()
    with subprocess.Popen([sys.executable, "-m", "assistant", *DOWNLOAD]) as parent:
        try:
            assert hub.asked.wait(300)
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    assert children
    # Less than the silence after which the download would give up by itself.
    _, left = psutil.wait_procs(children, timeout=3)
    for child in left:
        with suppress(psutil.NoSuchProcess):
            assert child.status() == psutil.STATUS_ZOMBIE
