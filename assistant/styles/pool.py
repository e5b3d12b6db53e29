"""Finds the shipped styles and the user's by name, and reads blends of them."""

import math
import os
import shlex
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import InputError, ModelError
from assistant.models.added import (
    adapter_file,
    backbone_names,
    base_id,
    find_backbone,
    is_backbone,
)
from assistant.models.manifest import BASES, prompt_form
from assistant.paths import RESOURCES, data_folder
from assistant.styles.card import CARD_FILE, Card, read_card
from assistant.styles.names import key

if TYPE_CHECKING:
    from assistant.models.adapter import Adapter

_SHIPPED = RESOURCES / "styles"
_FIRST = "formal"
MAX_WEIGHT = 2
PROFILE_FILE = "profile.safetensors"
PAIRS_FILE = "pairs.jsonl"


@dataclass(frozen=True)
class Style:
    name: str
    card: Card
    folder: Path
    shipped: bool

    @property
    def description(self) -> str:
        return self.card.description

    @property
    def may_change(self) -> tuple[str, ...]:
        return self.card.may_change

    @property
    def bases(self) -> tuple[str, ...]:
        own = (path.stem for path in self.folder.glob("*.safetensors"))
        added = backbone_names() if self.shipped else sorted(filter(is_backbone, own))
        return tuple(base for base in (*BASES, *added) if self.adapter_file(base).is_file())

    @property
    def profile_file(self) -> Path:
        return self.folder / PROFILE_FILE

    @property
    def pairs_file(self) -> Path:
        """Only a style of the user's has one, and not if it was shared without its text."""
        return self.folder / PAIRS_FILE

    def adapter_file(self, base: str) -> Path:
        if self.shipped and is_backbone(base):
            return adapter_file(base, self.folder.name)
        return self.folder / f"{base}.safetensors"

    def can_retrain(self, base: str) -> bool:
        """Whether it lacks an adapter for `base`, and has stored pairs to train one from."""
        return base not in self.bases and self.pairs_file.is_file()

    def require_base(self, base: str) -> None:
        """Refuse a base that the style was not made for, without loading anything."""
        bases = self.bases
        if self.shipped and is_backbone(base) and base not in bases:
            origin = shlex.quote(find_backbone(base).origin)
            raise InputError(
                f"the style {self.name} has not been trained for this model; run "
                f"`inkshift styles rebuild --model {origin} --styles {shlex.quote(self.name)}`"
            )
        if bases and base not in bases:
            model = shlex.quote(find_backbone(base).origin if is_backbone(base) else base)
            remedy = f"make the style again with {base}"
            if self.can_retrain(base):
                command = f"inkshift styles retrain {shlex.quote(self.name)} --model {model}"
                remedy = f"retrain it in Styles > Compare Styles, or with `{command}`"
            raise InputError(
                f"the style {self.name} was made for the {bases[0]} model, not for {base}; "
                f"choose the {bases[0]} model, or {remedy}"
            )

    def adapter(self, base: str) -> "Adapter":
        # The window lists styles at launch, and this brings numpy.
        from assistant.models.adapter import load_adapter

        self.require_base(base)
        adapter = load_adapter(self.adapter_file(base))
        wanted, version = base_id(base), prompt_form(base).version
        if (adapter.base, adapter.prompt_version) != (wanted, version):
            raise ModelError(
                f"the style {self.name} was trained for {adapter.base} with prompt "
                f"{adapter.prompt_version}, not for {wanted} with prompt {version}"
            )
        return adapter


def user_folder() -> Path:
    return data_folder() / "styles"


def folders() -> dict[str, Path]:
    """The folder of every style, damaged or not, by its name: formal, the shipped, the user's.

    A style of the user's keeps its name when a later release ships one of that name, so that
    their scripts and settings mean what they did. The newcomer is then "NAME (shipped)".
    """
    shipped = [folder for folder in _within(_SHIPPED) if (folder / CARD_FILE).is_file()]
    first = [folder for folder in shipped if folder.name == _FIRST]
    rest = [folder for folder in shipped if folder.name != _FIRST]
    own = _within(user_folder())
    names: dict[Path, str] = {}
    taken: set[str] = set()
    for folder in (*first, *own, *rest):
        name = unicodedata.normalize("NFC", folder.name)
        while key(name) in taken:
            name += " (shipped)" if folder in rest else " (yours)"
        taken.add(key(name))
        names[folder] = name
    return {names[folder]: folder for folder in (*first, *rest, *own)}


def _within(parent: Path) -> list[Path]:
    try:
        with os.scandir(parent) as entries:
            found = [Path(e) for e in entries if not e.name.startswith(".") and e.is_dir()]
    except OSError:
        return []
    return sorted(found, key=lambda folder: (key(folder.name), folder.name))


def is_shipped(folder: Path) -> bool:
    return folder.parent == _SHIPPED


def file_version(path: Path) -> tuple[object, ...]:
    """A value that changes with the file. Another process may replace a style at any time."""
    try:
        status = path.stat()
    except OSError:
        return (path,)  # Reading it will say what is wrong.
    return path, status.st_mtime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=1000)
def _card(path: Path, version: tuple[object, ...]) -> Card:
    """A card is read once, and again only when its `version` has changed."""
    return read_card(path)


def _style(name: str, folder: Path) -> Style:
    path = folder / CARD_FILE
    return Style(name, _card(path, file_version(path)), folder, is_shipped(folder))


def _usable(known: Mapping[str, Path]) -> Iterator[Style]:
    for name, folder in known.items():
        with suppress(InputError):  # `find_style` says what is wrong with it.
            yield _style(name, folder)


def styles() -> dict[str, Style]:
    return {style.name: style for style in _usable(folders())}


def find_folder(typed: str) -> tuple[str, Path]:
    """The name and the folder of the style that `typed` means, even if it is damaged."""
    known = folders()
    for name, folder in known.items():
        if key(name) == key(typed):
            return name, folder
    choices = ", ".join(style.name for style in _usable(known))
    raise InputError(f"unknown style {typed!r}; choose from {choices}")


def find_style(typed: str) -> Style:
    name, folder = find_folder(typed)
    try:
        return _style(name, folder)
    except InputError as error:
        raise InputError(f"the style {name} cannot be used: {error}") from error


def parse_blend(choice: str) -> list[tuple[Style, float]]:
    """Read "formal" or "formal:0.7,concise:0.3". A weight left out is 1."""
    blend = []
    for part in choice.split(","):
        name, colon, weight = (piece.strip() for piece in part.partition(":"))
        blend.append((find_style(name), _weight(name, weight) if colon else 1.0))
    return blend


def format_blend(blend: Iterable[tuple[Style | str, float]]) -> str:
    """What `parse_blend` reads back. A style alone at full strength is just its name."""
    parts = [(style if isinstance(style, str) else style.name, weight) for style, weight in blend]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    return ",".join(f"{name}:{weight:g}" for name, weight in parts)


def _weight(name: str, typed: str) -> float:
    try:
        weight = float(typed)
    except ValueError:
        weight = math.nan
    if not 0 < weight <= MAX_WEIGHT:
        raise InputError(
            f"the weight of {name} must be a number above 0 and at most {MAX_WEIGHT}, not {typed!r}"
        )
    return weight
