"""The settings, and their form as JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from assistant.errors import InputError
from assistant.speech.options import Microphone, SpeechSettings
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options
from assistant.userdata.preferences.anywhere import AnywhereSettings

VERSION = 3

_STORED = {"style": str, "model": str, "candidates": int, "spelling": str, "device": str}
_OTHERS = ("version", "terms", "replacements", "told", "speech", "paused", "anywhere")
_SPEECH = {"model": str, "hold_to_talk": bool, "rewrite": bool}
_ANYWHERE = {"enabled": bool, "tray": bool, "rewrite_keys": str, "dictate_keys": str}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

T = TypeVar("T")


class NewerSettings(Exception):
    """A later release wrote them."""


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    told: frozenset[str] = frozenset()  # notices that are shown only once
    speech: SpeechSettings = field(default_factory=SpeechSettings)
    paused: bool = False  # the recording of choices
    anywhere: AnywhereSettings = field(default_factory=AnywhereSettings)


def encode(settings: Settings) -> bytes:
    options = settings.options
    record = {
        "version": VERSION,
        **{name: getattr(options, name) for name in _STORED},
        "terms": options.glossary.terms,
        "replacements": [{"old": r.old, "new": r.new} for r in options.glossary.replacements],
        "told": sorted(settings.told),
        "speech": asdict(settings.speech),
        "paused": settings.paused,
        "anywhere": asdict(settings.anywhere),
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
    if unknown := record.keys() - {*_OTHERS, *_STORED}:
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
    told = frozenset(_listed(record, "told", str))
    speech = _speech(record.get("speech", {}))
    paused = _typed(record.get("paused", False), bool, "“paused”")
    anywhere = AnywhereSettings(**_group(record.get("anywhere", {}), "anywhere", _ANYWHERE))
    return Settings(Options(**values, glossary=glossary), told, speech, paused, anywhere)


def _group(value: object, title: str, kinds: Mapping[str, type]) -> dict[str, Any]:
    record = _typed(value, dict, f"“{title}”")
    if unknown := record.keys() - kinds.keys():
        raise InputError(f"there is no {title} setting “{min(unknown)}”")
    return {name: _typed(record[name], kinds[name], f"“{name}” of “{title}”") for name in record}


def _speech(value: object) -> SpeechSettings:
    record = dict(_typed(value, dict, "“speech”"))
    microphone = record.pop("microphone", None)
    values = _group(record, "speech", _SPEECH)
    if microphone is not None:
        row = _typed(microphone, dict, "“microphone”")
        names = (_typed(row.get(name), str, f"“{name}”") for name in ("name", "host_api"))
        values["microphone"] = Microphone(*names)
    return SpeechSettings(**values)


def _listed(record: dict[str, Any], name: str, kind: type[T]) -> list[T]:
    entries = _typed(record.get(name, []), list, f"“{name}”")
    return [_typed(entry, kind, f"each of “{name}”") for entry in entries]


def _typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise InputError(f"{what} must be {_KINDS[kind]}")
    return value
