"""FormalStyler's formality head. It fits only the encoder that it was trained on."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from assistant.errors import ModelError
from assistant.models.adapter import Matrix
from assistant.rewriting.scores.formality import HEAD_FILE
from assistant.rewriting.universal.installation import GRAPH
from assistant.rewriting.universal.process import TITLE
from assistant.saving import read_file, save_atomically

TRAIN = "run `packaging/recipes/train_use_formality.py DATA` in a clone"

_FORMAT = 1


def fingerprint(encoder: Path) -> str:
    """The index holds a checksum of every weight, so the weights need not be read."""
    files = encoder / GRAPH, encoder / "variables" / "variables.index"
    return hashlib.sha256(b"".join(read_file(file) for file in files)).hexdigest()


def save_head(layers: Mapping[str, Matrix], folder: Path, encoder: Path) -> None:
    about = json.dumps({"format": _FORMAT, "encoder": fingerprint(encoder)})
    folder.mkdir(parents=True, exist_ok=True)
    save_atomically(folder / HEAD_FILE, save(dict(layers), {"inkshift": about}))


def require_head(folder: Path, encoder: Path) -> Path:
    """`folder`, if the head in it fits `encoder`."""
    file = folder / HEAD_FILE
    if not file.exists():
        raise ModelError(f"no formality head has been trained on {TITLE}; {TRAIN}")
    try:
        with safe_open(file, "numpy") as head:
            about = json.loads(head.metadata()["inkshift"])
        if about["format"] != _FORMAT:
            raise ModelError(f"{file} is from a newer Inkshift; upgrade, or {TRAIN}")
        trained_on = about["encoder"]
    except (SafetensorError, OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{file} is damaged; {TRAIN}") from error
    if trained_on != fingerprint(encoder):
        raise ModelError(f"{file} was trained on another encoder than {encoder}; {TRAIN}")
    return folder
