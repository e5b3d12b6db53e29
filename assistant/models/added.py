"""The models that the user has added as bases, and what is kept of each in their data.

backbones/NAME/backbone.json             the record
backbones/NAME/styles/STYLE.safetensors  a shipped style's adapter for it
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from assistant.errors import InkshiftError, InputError, StorageError
from assistant.models.manifest import BASES, MODELS, PLAIN_PROMPT, Base, Conversion, File, Model
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, save_atomically, storing

FORMAT_VERSION = 1
_RECORD = "backbone.json"
_NAME = re.compile(r"[a-z0-9_]{1,40}-[0-9a-f]{16}")


@dataclass(frozen=True)
class Built:
    steps: int
    formal_steps: int  # of the `formal` that it started from


@dataclass(frozen=True)
class Backbone:
    """`name` is the architecture and a fingerprint of `files`, so it is the same everywhere."""

    name: str
    files: tuple[File, ...]
    parameters: int
    layers: Mapping[str, tuple[int, int]]  # (outputs, inputs) of each that takes an adapter
    encoder_decoder: bool
    transposed: bool  # its layers store (inputs, outputs), as GPT-2's do
    folder: str = ""  # the user's own; if there is none, it is downloaded
    repository: str = ""
    revision: str = ""
    licence: str = ""
    built: Mapping[str, Built] = field(default_factory=dict)  # by shipped style

    @property
    def origin(self) -> str:
        """What `--model` takes."""
        return self.folder or self.repository

    @property
    def label(self) -> str:
        """It goes into shared files, so it holds no path."""
        return self.repository or re.sub(r"[^\w .+-]", "_", Path(self.folder).name)

    @property
    def model(self) -> Model:
        return published_model(self.name, self.repository, self.revision, self.licence, self.files)


def published_model(
    name: str, repository: str, revision: str, licence: str, files: tuple[File, ...]
) -> Model:
    """As the store downloads it. It runs unconverted."""
    return Model(name, "rewrites", repository, revision, licence, files, Conversion("", 0, 0))


def is_backbone(base: str) -> bool:
    """By its form alone: it need not have been added on this computer."""
    return bool(_NAME.fullmatch(base))


def backbones_folder() -> Path:
    return data_folder() / "backbones"


def adapter_file(base: str, style: str) -> Path:
    return backbones_folder() / base / "styles" / f"{style}.safetensors"


def find_backbone(name: str) -> Backbone:
    path = backbones_folder() / name / _RECORD
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("version") > FORMAT_VERSION:
            raise StorageError(f"{path} was written by a newer Inkshift; update to use it")
        stored["files"] = tuple(File(**file) for file in stored["files"])
        stored["layers"] = {key: tuple(shape) for key, shape in stored["layers"].items()}
        stored["built"] = {key: Built(**built) for key, built in stored["built"].items()}
        return Backbone(name=name, **stored)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"the model {name} has not been added on this computer; choose another, "
            "or add it with `inkshift styles rebuild --model NAME_OR_FOLDER`"
        ) from None
    except OSError as error:
        raise StorageError(cannot("read", path, error)) from error
    except (ValueError, KeyError, TypeError, AttributeError):
        raise StorageError(f"{path} is damaged; delete it, and add the model again") from None


def save_backbone(backbone: Backbone) -> None:
    stored = {"version": FORMAT_VERSION, **asdict(backbone)}
    folder = backbones_folder() / stored.pop("name")
    with storing("write", folder):
        make_private_folder(folder / "styles")
    save_atomically(folder / _RECORD, json.dumps(stored).encode())


def backbone_names() -> list[str]:
    paths = backbones_folder().glob(f"*/{_RECORD}")
    return sorted(path.parent.name for path in paths if is_backbone(path.parent.name))


def backbones() -> list[Backbone]:
    found = []
    for name in backbone_names():
        with suppress(InkshiftError):  # `find_backbone` says what is wrong with it.
            found.append(find_backbone(name))
    return found


def all_bases() -> list[str]:
    """Those that can rewrite: ours, and the added ones that have `formal`."""
    return [*BASES, *(name for name in backbone_names() if adapter_file(name, "formal").is_file())]


def base_id(base: str) -> str:
    """How an adapter names this base."""
    return base if is_backbone(base) else MODELS[base].repository


def label_of(base: str) -> str:
    """Its repository, or the name of its folder."""
    if is_backbone(base):
        with suppress(InkshiftError):
            return find_backbone(base).label
    return base_id(base)


def peer_of(base: str) -> Base:
    """Its own row, or for an added model that of our nearest in size with the same prompt."""
    if not is_backbone(base):
        return BASES[base]
    parameters = find_backbone(base).parameters
    peers = (peer for peer in BASES.values() if peer.prompt == PLAIN_PROMPT)
    return min(peers, key=lambda peer: abs(peer.parameters - parameters))
