"""The settings, and their form as JSON."""

import json
from dataclasses import dataclass, field
from typing import Any, TypeVar

from assistant.errors import InputError
from assistant.options import Options
from assistant.preferences.glossary import Glossary, Replacement

VERSION = 1

_STORED = {"style": str, "model": str, "candidates": int, "spelling": str, "device": str}
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}

T = TypeVar("T")


class NewerSettings(Exception):
    """A later release wrote them."""


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    told: frozenset[str] = frozenset()  # notices that are shown only once


def encode(settings: Settings) -> bytes:
    options = settings.options
    record = {
        "version": VERSION,
        **{name: getattr(options, name) for name in _STORED},
        "terms": options.glossary.terms,
        "replacements": [{"old": r.old, "new": r.new} for r in options.glossary.replacements],
        "told": sorted(settings.told),
    }
    return f"{json.dumps(record, ensure_ascii=False, indent=2)}\n".encode()


def decode(content: bytes) -> Settings:
    """Raises `InputError` with what is wrong. A field that is left out takes its default."""
    try:
        record = _typed(json.loads(content), dict, "the file")
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} is not valid JSON") from error
    except (ValueError, RecursionError) as error:
        raise InputError("it is not JSON") from error
    if _typed(record.get("version"), int, "“version”") > VERSION:
        raise NewerSettings
    # The next save would drop it, and with it perhaps a whole glossary under a mistyped name.
    if unknown := record.keys() - {"version", "terms", "replacements", "told", *_STORED}:
        raise InputError(f"there is no setting “{min(unknown)}”")
    replacements = tuple(
        Replacement(_typed(row.get("old"), str, "“old”"), _typed(row.get("new"), str, "“new”"))
        for row in _listed(record, "replacements", dict)
    )
    glossary = Glossary(tuple(_listed(record, "terms", str)), replacements)
    values: dict[str, Any] = {
        name: _typed(record[name], kind, f"“{name}”")
        for name, kind in _STORED.items()
        if name in record
    }
    return Settings(Options(**values, glossary=glossary), frozenset(_listed(record, "told", str)))


def _listed(record: dict[str, Any], name: str, kind: type[T]) -> list[T]:
    entries = _typed(record.get(name, []), list, f"“{name}”")
    return [_typed(entry, kind, f"each of “{name}”") for entry in entries]


def _typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"{what} must be {_KINDS[kind]}")
    return value
