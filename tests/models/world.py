"""A small Hub on the loopback interface, with tiny models under the real names."""

import hashlib
import os
import random
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.models.hub import Hub
from assistant.models.manifest import MODELS, Conversion, File, Model, Need
from assistant.models.store import ModelStore
from assistant.work import finish

WEIGHTS = "model.safetensors"
SOURCE = Need("quick", converted=False)
CONVERTED = Need("quick", converted=True)

CONTENT = {
    name: {
        "config.json": f'{{"name": "{name}"}}'.encode(),
        WEIGHTS: random.Random(name).randbytes(300_000 + index),
    }
    for index, name in enumerate(MODELS)
}


def row(name, converter="reverse", version=1):
    files = tuple(
        File(file, len(content), hashlib.sha256(content).hexdigest())
        for file, content in CONTENT[name].items()
    )
    conversion = Conversion(f"tests.models.converters.{converter}", version, 300_000, {"bits": 8})
    return Model(name, "testing", f"tiny/{name}", "a" * 40, "Apache-2.0", files, conversion)


def spoil(path, *, keep_time=False):
    """Flip one bit. `keep_time` is decay on the disk, which leaves no trace in the metadata."""
    before = path.stat()
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns + (0 if keep_time else 10**9)))


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        world = self.server.world
        if not self.path.startswith("/cdn"):
            return self.answer(302, 0, Location=f"/cdn{self.path}")
        _, _, _, name, _, _, file = self.path.split("/")
        content = CONTENT[name][file]
        if self.command == "HEAD":
            return self.answer(200, len(content))
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        world.requests.append((name, file, start))
        world.headers = self.headers
        fault = world.faults.pop(0) if file == WEIGHTS and world.faults else None
        if isinstance(fault, int):
            return self.answer(fault, 0)
        if isinstance(fault, tuple):
            return self.answer(fault[0], 0, **fault[1])
        content = {"wrong": content[::-1], "long": content * 2}.get(fault, content)
        if start and fault != "ignore range":
            span = f"bytes {start}-{len(content) - 1}/{len(content)}"
            content = content[start:]
            self.answer(206, len(content), **{"Content-Range": span})
        else:
            self.answer(200, len(content))
        with suppress(OSError):
            self.wfile.write(content[:100_000] if fault in ("cut", "stall") else content)
        if fault == "stall":
            world.ending.wait(30)
        return None

    def answer(self, status, length, **headers):
        self.send_response(status)
        for key, value in {"Content-Length": length, **headers}.items():
            self.send_header(key, str(value))
        self.end_headers()


class World:
    def __init__(self, folder, port):
        self.folder = folder
        self.root = folder / "models"
        self.hub = Hub(f"http://127.0.0.1:{port}", cache=folder / "cache", retry_pause=0.001)
        self.requests = []  # (model, file, offset)
        self.headers = None
        self.faults = []  # for the coming requests for weights, one each
        self.ending = threading.Event()

    def store(self, root=None, converter="reverse", version=1, **hub):
        models = {name: row(name, converter, version) for name in CONTENT}
        return ModelStore(root or self.root, models, replace(self.hub, **hub))

    def installed(self, *needs):
        store = self.store()
        finish(store.install(needs))
        self.requests.clear()
        return store

    def offsets(self):
        return [offset for _, file, offset in self.requests if file == WEIGHTS]

    def clone(self, name, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in CONTENT[name].items():
            (folder / file).write_bytes(content)
        return folder

    def fill_cache(self, name):
        """As huggingface_hub lays it out: a snapshot of links to blobs."""
        repository = self.hub.cache / f"models--tiny--{name}"
        snapshot = repository / "snapshots" / ("b" * 40)
        snapshot.mkdir(parents=True)
        (repository / "blobs").mkdir()
        for file in row(name).files:
            (repository / "blobs" / file.sha256).write_bytes(CONTENT[name][file.name])
            (snapshot / file.name).symlink_to(f"../../blobs/{file.sha256}")
        return snapshot


@contextmanager
def small_world(folder, monkeypatch, tls=None):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.world = World(folder, server.server_port)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server.world
        finally:
            server.world.ending.set()
            server.shutdown()
            thread.join()


@contextmanager
def dead_endpoint():
    """A port that this process holds and does not listen on, so connections are refused."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
