"""A style's card, style.json: its description, its example, and the checks that it waives."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from assistant.errors import InputError
from assistant.models.added import label_of
from assistant.models.manifest import BASES
from assistant.saving import read_file, save_atomically
from assistant.text.examples.pair import Pair

FORMAT_VERSION = 1
CARD_FILE = "style.json"
NO_EXAMPLE = Pair("", "")

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Card:
    description: str
    example: Pair  # NO_EXAMPLE in a style that was shared without its training text
    may_change: tuple[str, ...]  # kinds of check that do not apply to the style
    informal: bool  # slang and contractions may stay
    data: str
    terms: str
    as_typed: bool = False  # text-speak and forms such as "gonna" reach the model as typed
    pet_phrases: tuple[str, ...] = ()  # digests of what it may add before or after a text


def card_fields(card: Card, bases: Iterable[str]) -> dict[str, Any]:
    repositories = {base: label_of(base) for base in bases}
    return {"format": FORMAT_VERSION, **asdict(card), "base": repositories}


def write_card(card: Card, path: Path, bases: Iterable[str] = BASES) -> None:
    text = json.dumps(card_fields(card, bases), indent=2, ensure_ascii=False)
    save_atomically(path, f"{text}\n".encode(errors="replace"))


def read_card(path: Path) -> Card:
    try:
        return card_from(json.loads(read_file(path)), str(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: it is not JSON") from error


def card_from(fields: Any, where: str) -> Card:
    """The card that parsed JSON holds. `where` names its file in an error."""

    def field(owner: Any, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = owner.get(key, default) if isinstance(owner, dict) else None
        if not isinstance(value, kind):
            raise InputError(f"{where} is damaged: the card's {key!r} is missing or unusable")
        return value

    def text(owner: Any, key: str) -> str:
        # It may be imported, and is printed: no terminal codes or lone surrogates.
        words = " ".join(field(owner, key, str).split()).encode(errors="replace").decode()
        return "".join(c for c in words if c >= " " and not "\x7f" <= c <= "\x9f")

    if field(fields, "format", int) > FORMAT_VERSION:
        raise InputError(f"{where} was made by a newer Inkshift; update to use it")
    example = field(fields, "example", dict)
    return Card(
        text(fields, "description"),
        Pair(text(example, "source"), text(example, "target")),
        tuple(map(str, field(fields, "may_change", list))),
        field(fields, "informal", bool, False),
        text(fields, "data"),
        text(fields, "terms"),
        field(fields, "as_typed", bool, False),
        tuple(map(str, field(fields, "pet_phrases", list, []))),
    )
