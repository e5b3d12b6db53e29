"""What a model's folder should hold, and whether it does.

`receipt.json` lists a conversion's files and never changes. `hashes.json` remembers each file's
hash with its size and time of change, so that an untouched file is not read again. It is only a
cache, so any process may rewrite it without the model's lock.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path, PureWindowsPath
from typing import Any

from assistant.errors import StorageError
from assistant.models.disk import file_size
from assistant.models.files import digest
from assistant.models.manifest import File, Model
from assistant.saving import save_atomically
from assistant.work import Work

RECEIPT = "receipt.json"
_HASHES = "hashes.json"


def recipe(model: Model) -> dict[str, Any]:
    """All that decides what a conversion holds. Where the converter's code lives does not."""
    source = {file.name: file.sha256 for file in model.files}
    return {"source": source, "version": model.conversion.version}


def write_receipt(folder: Path, model: Model, files: Iterable[File]) -> None:
    """`files` must just have been hashed."""
    files = list(files)
    receipt = {"recipe": recipe(model), "files": [asdict(file) for file in files]}
    save_atomically(folder / RECEIPT, json.dumps(receipt, indent=1).encode())
    for file in files:
        remember(folder, file)


def read_receipt(folder: Path) -> tuple[Any, tuple[File, ...]] | None:
    """The recipe and the files, or None if the receipt is missing or unsound."""
    receipt = _read(folder / RECEIPT)
    try:
        files = tuple(File(f["name"], int(f["size"]), f["sha256"]) for f in receipt["files"])
        # An imported receipt must not name files outside its folder. Windows paths know both
        # kinds of slash, so they make the stricter test.
        paths = [PureWindowsPath(file.name) for file in files]
        if not files or any(path.anchor or ".." in path.parts for path in paths):
            return None
        return {key: receipt["recipe"][key] for key in ("source", "version")}, files
    except (KeyError, TypeError, ValueError):
        return None


def faulty(
    folder: Path, files: Iterable[File], activity: str, *, full: bool = False
) -> Work[list[File]]:
    """Those of `files` that are absent or wrong. `full` trusts no remembered hash."""
    hashes = _read(folder / _HASHES)
    faults = []
    for file in files:
        path = folder / file.name
        stamp, known = _stamp(path), hashes.get(file.name)
        if stamp is None or file_size(path) != file.size:
            sha256 = None
        elif not full and isinstance(known, dict) and known.get("stamp") == stamp:
            sha256 = known.get("sha256")
        else:
            sha256 = yield from digest(path, activity)
            if sha256 and known != {"stamp": stamp, "sha256": sha256}:
                _note(folder, file.name, stamp, sha256)
        if sha256 != file.sha256:
            faults.append(file)
    return faults


def remember(folder: Path, file: File) -> None:
    """`file` has just been hashed and found right."""
    _note(folder, file.name, _stamp(folder / file.name), file.sha256)


def _note(folder: Path, name: str, stamp: list[int] | None, sha256: str) -> None:
    hashes = _read(folder / _HASHES) | {name: {"stamp": stamp, "sha256": sha256}}
    # Models on a read-only or full disk still work; they are only slower to check.
    with suppress(StorageError):
        save_atomically(folder / _HASHES, json.dumps(hashes, indent=1).encode())


def _stamp(path: Path) -> list[int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return [status.st_size, status.st_mtime_ns]


def _read(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}
