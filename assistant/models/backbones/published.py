"""Gets from the Hub the revision, files and licence of a model that the user adds."""

import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from assistant.errors import ModelError
from assistant.models.added import published_model
from assistant.models.backbones.fingerprint import wanted_files
from assistant.models.download import fetch
from assistant.models.hub import Hub
from assistant.models.manifest import File, Model
from assistant.saving import save_atomically

_MOST_LISTING = 10_000_000  # bytes
_MOST_SMALL = 200_000_000  # bytes of a file that is not weights; a large tokenizer has a sixth


def look_on_hub(hub: Hub, repository: str) -> Model:
    """Its present revision. A file outside LFS has Git's SHA-1 for a hash, until it is fetched."""
    api = f"{hub.endpoint}/api/models/{repository}"
    try:
        about = json.loads(fetch(hub, f"{api}/revision/main", repository, _MOST_LISTING))
        revision = _hexadecimal(about["sha"])
        rows = json.loads(fetch(hub, f"{api}/tree/{revision}", repository, _MOST_LISTING))
        listed = {row["path"]: row for row in rows}
        files = tuple(_file(listed[name]) for name in wanted_files(listed, repository))
        stated = str((about.get("cardData") or {}).get("license") or "no licence stated")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ModelError(f"{hub.host} gave no usable list of the files of {repository}") from error
    licence = re.sub(r"[^\w .,+-]", "", stated)[:60]
    # A stand-in: the model is stored under a name made from its files' hashes.
    return published_model("backbone", repository, revision, licence, files)


def fetch_small_files(hub: Hub, model: Model, folder: Path) -> tuple[File, ...]:
    """Put all but the large weights in `folder`. Gives every file with its SHA-256."""
    files = []
    for file in model.files:
        if not (file.name.endswith(".safetensors") and len(file.sha256) == 64):
            most = min(file.size, _MOST_SMALL)
            content = fetch(hub, hub.url(model, file), model.repository, most)
            sha256 = hashlib.sha256(content).hexdigest()
            as_git = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
            if file.sha256 not in (sha256, as_git):
                raise ModelError(f"{file.name} from {hub.host} has the wrong checksum; try again")
            save_atomically(folder / file.name, content)
            file = replace(file, sha256=sha256)
        files.append(file)
    return tuple(files)


def _file(row: dict[str, Any]) -> File:
    return File(row["path"], int(row["size"]), _hexadecimal((row.get("lfs") or row)["oid"]))


def _hexadecimal(value: str) -> str:
    """It becomes part of an address, or the name of a file."""
    if not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", value):
        raise ValueError(value)
    return value
