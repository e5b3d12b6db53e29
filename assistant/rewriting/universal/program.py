"""The one program that imports TensorFlow, which crashes in a process that has loaded triton.

    program.py HANDLE    a SavedModel's folder, or an address to download into TFHUB_CACHE_DIR

It answers in JSON lines: {"folder"} once the model works, {"vectors"} for each list of texts that
it reads, or {"error"} and no more.
"""

import json
import os
import signal
import socket
import sys
import threading
from queue import SimpleQueue
from types import SimpleNamespace
from typing import Any, NoReturn, TextIO

_WIDTH = 512
_SILENCE = 30  # seconds that a server may keep a download waiting


def main(handle: str) -> NoReturn:
    # Ctrl+C in a terminal reaches the whole process group, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take(0, "r"), _take(1, "w")
    inbox: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def send(**reply: object) -> None:
        print(json.dumps(reply), file=replies, flush=True)

    try:
        socket.setdefaulttimeout(_SILENCE)
        hub = _import_hub()
        folder = hub.resolve(handle)
        model = hub.load(folder)
        _encode(model, ["Does it work?"])
        send(folder=folder)
        while True:
            send(vectors=_encode(model, json.loads(inbox.get())))
    except Exception as error:
        send(error=" ".join(str(error).split()) or type(error).__name__)
    finally:
        os._exit(1)


def _take(descriptor: int, mode: str) -> Any:
    """A standard stream for this module alone, so that no library can print into a reply."""
    stream = os.fdopen(os.dup(descriptor), mode, encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _listen(requests: TextIO, inbox: "SimpleQueue[str]") -> NoReturn:
    """Has a thread of its own, to see the pipe close however the parent ends, even mid-download."""
    try:
        for line in requests:
            inbox.put(line)
    finally:
        os._exit(0)


def _import_hub() -> Any:
    """tensorflow-hub 0.16.1 imports two things that resolving and loading never use."""
    from packaging.version import parse

    modules: dict[str, Any] = sys.modules
    # One version comparison, from a module that setuptools 82 removed.
    modules["pkg_resources"] = SimpleNamespace(parse_version=parse)
    # A base class for its KerasLayer. Keras 2 requires TensorFlow's GPU build, and Keras 3 imports
    # torch if the user's settings name it.
    modules["keras"] = modules["tf_keras"] = None
    import tensorflow

    tensorflow.keras = SimpleNamespace(layers=SimpleNamespace(Layer=object))
    import tensorflow_hub

    return tensorflow_hub


def _encode(model: Any, texts: list[str]) -> Any:
    import numpy as np

    vectors = np.asarray(model(texts))
    if vectors.shape != (len(texts), _WIDTH) or not np.isfinite(vectors).all():
        raise ValueError(f"it does not give {_WIDTH} numbers for each text, as version 5 does")
    return vectors.tolist()


if __name__ == "__main__":
    main(sys.argv[1])
