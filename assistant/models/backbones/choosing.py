"""Finds the base that `--model` names, by name or by folder. It uses no network."""

import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import InputError, ModelError
from assistant.models.added import (
    all_bases,
    backbone_names,
    backbones,
    find_backbone,
    is_backbone,
    save_backbone,
)
from assistant.models.backbones.fingerprint import changed, folder_files, name_for
from assistant.models.manifest import BASES
from assistant.work import Work

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class NewModel:
    """A model that has not been added: in a folder, or else on the Hub."""

    typed: str
    folder: Path | None = None


def look_up(typed: str) -> Work[str | NewModel]:
    """The name of a known base, or a `NewModel`. If an added base has moved, that is recorded."""
    if typed in BASES:
        return typed
    if typed in backbone_names():
        return find_backbone(typed).name
    if folder := _folder(typed):
        name = name_for(folder, (yield from folder_files(folder)))
        if name not in backbone_names():
            return NewModel(typed, folder)
        if (known := find_backbone(name)).folder != str(folder):
            save_backbone(replace(known, folder=str(folder)))
        return name
    if is_backbone(typed):
        return find_backbone(typed).name
    if not _REPOSITORY.fullmatch(typed):
        raise InputError(
            f"unknown model {typed!r}; choose from {', '.join(all_bases())}, "
            "or give a folder or a Hub name such as openai-community/gpt2"
        )
    for known in backbones():
        if known.repository.casefold() == typed.casefold():
            if known.folder:
                save_backbone(replace(known, folder=""))
            return known.name
    return NewModel(typed)


def base_for(typed: str) -> Work[str]:
    """The base's name, for `Options.model`. A model that has no styles yet is refused."""
    found = yield from look_up(typed)
    if isinstance(found, str):
        return found
    if found.folder and any(known.folder == str(found.folder) for known in backbones()):
        raise ModelError(changed(found.folder))
    raise InputError(
        f"no styles have been trained for the model {typed}; "
        f"run `inkshift styles rebuild --model {shlex.quote(typed)}`"
    )


def _folder(typed: str) -> Path | None:
    try:
        folder = Path(typed).expanduser()
        return folder.resolve() if typed and folder.is_dir() else None
    except (OSError, RuntimeError, ValueError):
        return None
