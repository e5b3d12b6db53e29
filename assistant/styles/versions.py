"""The adapters that a style has learned from the user's choices, and which of them is in use.

An adapter is written whole before the history names it, and the history is replaced whole, so
a kill at any moment leaves the old version or the new one.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.errors import InputError, StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, save_atomically, storing
from assistant.styles.pool import Style, folders, is_shipped

FORMAT_VERSION = 1
_LEARNED = "learned"
_HISTORY = "history.json"
_UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Version:
    number: int
    time: str  # ISO 8601
    choices: int
    loss_before: float
    loss_after: float
    parent: int | None = None  # the version that it went on from
    # What the choices did often enough that the checks must let it pass.
    may_change: tuple[str, ...] = ()
    pet_phrases: tuple[str, ...] = ()
    contractions: bool = False


@dataclass(frozen=True)
class History:
    versions: tuple[Version, ...] = ()
    active: Version | None = None  # None is the style as it came
    tried: str | None = None  # when the last finished run began, whatever its outcome


def history(style: Style, base: str) -> History:
    path = _folder(style, base) / _HISTORY
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > FORMAT_VERSION:
            raise StorageError(f"{path} was written by a newer Inkshift; update to use it")
        versions = {
            row["number"]: Version(**{k: _frozen(v) for k, v in row.items()})
            for row in stored["versions"]
        }
        active = None if stored["active"] is None else versions[stored["active"]]
        return History(tuple(versions.values()), active, stored["tried"])
    except (FileNotFoundError, NotADirectoryError):
        return History()
    except OSError as error:
        raise StorageError(cannot("read", path, error)) from error
    except (ValueError, KeyError, TypeError, AttributeError):
        raise StorageError(
            f"{path} is damaged; delete its folder to use {style.name} as it came"
        ) from None


def adapter_file(style: Style, base: str, number: int) -> Path:
    return _folder(style, base) / f"{number}.safetensors"


def unfinished_folder(style: Style, base: str) -> Path:
    """For a run's checkpoint, and its adapter until that has been judged."""
    return _folder(style, base) / _UNFINISHED


def add(style: Style, base: str, version: Version, adapter: Path) -> Version:
    """Move `adapter` in, under the next number, and put it to use."""
    with _changing(style, base) as known:
        version = replace(version, number=max((v.number for v in known.versions), default=0) + 1)
        adapter.replace(adapter_file(style, base, version.number))
        _save(style, base, History((*known.versions, version), version, version.time))
    return version


def note_try(style: Style, base: str, time: str) -> None:
    """Record a training run whose adapter was discarded."""
    with _changing(style, base) as known:
        _save(style, base, replace(known, tried=time))


def activate(style: Style, base: str, number: int | None) -> Version | None:
    with _changing(style, base) as known:
        version = next((each for each in known.versions if each.number == number), None)
        if number is not None and version is None:
            raise InputError(f"{style.name} has no version {number} for the {base} model")
        _save(style, base, replace(known, active=version))
    return version


def roll_back(style: Style, base: str) -> Version | None:
    """Go back to what was in use before the present version was trained."""
    active = history(style, base).active
    if active is None:
        raise InputError(
            f"there is nothing to roll back: {style.name} is as it came, for the {base} model"
        )
    return activate(style, base, active.parent)


def learned_styles() -> list[str]:
    return [
        name for name, folder in folders().items() if any(_root(folder).glob("*/*.safetensors"))
    ]


def forget_learned() -> None:
    for root in _roots():
        # The histories go first, so that none is left naming an adapter that has gone.
        for path in (*root.glob(f"*/{_HISTORY}"), root):
            erase(path)


def discard_checkpoints() -> None:
    for root in _roots():
        for folder in root.glob(f"*/{_UNFINISHED}"):
            erase(folder)


def erase(path: Path) -> None:
    with storing("erase", path):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _root(style_folder: Path) -> Path:
    """The folder of a style's learned versions. For a shipped style it is in the data folder,
    since an update replaces the style's own."""
    if is_shipped(style_folder):
        return data_folder() / _LEARNED / style_folder.name
    return style_folder / _LEARNED


def _roots() -> set[Path]:
    return {*map(_root, folders().values()), *(data_folder() / _LEARNED).glob("*")}


def _folder(style: Style, base: str) -> Path:
    return _root(style.folder) / base


@contextmanager
def _changing(style: Style, base: str) -> Iterator[History]:
    folder = _folder(style, base)
    with storing("write", folder):
        make_private_folder(folder)
        with FileLock(folder / ".lock"):
            yield history(style, base)


def _save(style: Style, base: str, known: History) -> None:
    stored = {
        "version": FORMAT_VERSION,
        "active": known.active.number if known.active else None,
        "tried": known.tried,
        "versions": [asdict(version) for version in known.versions],
    }
    save_atomically(_folder(style, base) / _HISTORY, json.dumps(stored, indent=2).encode())


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
