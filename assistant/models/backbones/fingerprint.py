"""Picks the files of a model that are needed, and names the model by their hashes."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.errors import InputError, ModelError, StorageError
from assistant.models.added import Backbone, backbones_folder
from assistant.models.files import digest
from assistant.models.manifest import File
from assistant.saving import cannot, read_file, save_atomically
from assistant.work import Work

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"
INDEX = "model.safetensors.index.json"
_SHARD = re.compile(r"model[\w.-]+\.safetensors")
_VOCABULARIES = ("vocab.json", "spiece.model", "tokenizer.model", "sentencepiece.bpe.model")
_WITH_VOCABULARY = (
    "merges.txt",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
)


def wanted_files(names: Collection[str], origin: str) -> list[str]:
    """Of all that a folder or a repository holds, those that are read. None is code or pickle."""
    if CONFIG not in names:
        raise InputError(f"{origin} is not a transformers model: it has no {CONFIG}")
    weights = [WEIGHTS] if WEIGHTS in names else [INDEX, *filter(_SHARD.fullmatch, names)]
    if weights[0] not in names or weights == [INDEX]:
        raise InputError(
            f"{origin} has no {WEIGHTS}, and other kinds of weights can run code when they are "
            "read; save the model as safetensors, and give that folder"
        )
    if TOKENIZER in names:
        return sorted([CONFIG, TOKENIZER, *weights])
    if not any(name in names for name in _VOCABULARIES):
        raise InputError(f"{origin} has no {TOKENIZER}; save its tokenizer beside it")
    tokenizer = [name for name in (*_VOCABULARIES, *_WITH_VOCABULARY) if name in names]
    return sorted([CONFIG, *tokenizer, *weights])


def name_for(folder: Path, files: Iterable[File]) -> str:
    listed = "".join(sorted(f"{file.name} {file.sha256}\n" for file in files))
    kind = re.sub(r"[^a-z0-9]", "_", str(read_json(folder / CONFIG).get("model_type")).lower())
    return f"{kind[:40] or 'model'}-{hashlib.sha256(listed.encode()).hexdigest()[:16]}"


def read_json(path: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(read_file(path)), dict):
            return content
    raise InputError(f"the model's {path.name} is damaged: it is not a JSON object")


def folder_files(folder: Path) -> Work[tuple[File, ...]]:
    """The needed files with their hashes. Only files that have changed are hashed again."""
    memory = backbones_folder() / "hashes.json"
    known: dict[str, Any] = {}
    with suppress(InputError):
        known = read_json(memory)
    files = []
    try:
        names = [path.name for path in folder.iterdir()]
        # transformers would apply that adapter too, and no fingerprint would cover it.
        if "adapter_config.json" in names:
            raise InputError(f"{folder} holds an adapter; merge it into its base, or move it away")
        for name in wanted_files(names, str(folder)):
            path = folder / name
            status = path.stat()
            # A copy can keep a file's size and time of change, but not the other two.
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
            stamped, _, sha256 = str(known.get(str(path))).rpartition(" ")
            if stamped != stamp:
                sha256 = (yield from digest(path, "Checking the model")) or ""
                if not sha256:
                    raise InputError(f"cannot read {path}")
                known[str(path)] = f"{stamp} {sha256}"
                with suppress(OSError, StorageError):
                    memory.parent.mkdir(parents=True, exist_ok=True)
                    save_atomically(memory, json.dumps(known).encode())
            files.append(File(name, status.st_size, sha256))
    except OSError as error:
        raise InputError(cannot("read", Path(error.filename or folder), error)) from error
    return tuple(files)


def unchanged_folder(backbone: Backbone) -> Work[Path]:
    """The user's folder, if it still holds the very model that the adapters were trained on."""
    folder = Path(backbone.folder)
    if not folder.is_dir():
        raise ModelError(
            f"the model {backbone.name} was in {folder}, which is gone; "
            "if it has moved, give its new folder once with --model"
        )
    if (yield from folder_files(folder)) != backbone.files:
        raise ModelError(changed(folder))
    return folder


def changed(folder: Path) -> str:
    return (
        f"the model in {folder} has changed since its styles were trained; put the old files "
        "back, or run `inkshift styles rebuild --model FOLDER` and then choose that model anew"
    )
