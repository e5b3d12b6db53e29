"""The settings, and their form as JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar

from assistant.errors import InputError
from assistant.speech.options import Microphone, SpeechSettings
from assistant.text.glossary import Glossary, Replacement, folded
from assistant.text.segments.decoding import decode as decode_text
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
Group = TypeVar("Group", Options, SpeechSettings, AnywhereSettings)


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


def decode(content: bytes) -> tuple[Settings, list[str]]:
    """All that can be used, and what is wrong with the rest, which takes its defaults."""
    faults: list[str] = []
    record = _record(content, faults)
    unknown = sorted(record.keys() - {*_OTHERS, *_STORED})
    faults += (f"there is no setting “{name[:40]}”" for name in unknown)
    # It may have been in the part that cannot be read, or under a mistyped name.
    paused = record.get("paused", bool(faults))
    if not isinstance(paused, bool):
        faults.append("“paused” must be true or false")
    with _noting(faults):
        if _typed(record.get("version"), int, "“version”") > VERSION:
            raise NewerSettings
    stored = {name: record[name] for name in _STORED if name in record}
    options = _updated(Options(glossary=_glossary(record, faults)), stored, _STORED, faults)
    told = frozenset(map(str, _part(record, "told", list, faults)))
    speech = _speech(_part(record, "speech", dict, faults), faults)
    anywhere = _updated(
        AnywhereSettings(), _part(record, "anywhere", dict, faults), _ANYWHERE, faults
    )
    return Settings(options, told, speech, paused is not False, anywhere), faults


def _record(content: bytes, faults: list[str]) -> dict[str, Any]:
    try:
        text = decode_text(content, "it")[0].removeprefix("\ufeff")
        try:
            record = json.loads(text)
        except json.JSONDecodeError as error:
            faults.append(f"line {error.lineno} is not valid JSON")
            record = _repaired(text)
    except (InputError, ValueError, RecursionError):
        record = None
    if isinstance(record, dict):
        return record
    faults.append("it is not a JSON object")
    return {}


def _repaired(text: str) -> object:
    """What a person meant by JSON with a stray comma, a missing quotation mark or the like."""
    import json_repair

    # Half of a word, where the file is cut short, must not become a glossary entry.
    is_cut = text.count('"') % 2 and not text.rstrip().endswith("}")
    return json_repair.loads(text.rpartition('"')[0] if is_cut else text, skip_json_loads=True)


def _glossary(record: dict[str, Any], faults: list[str]) -> Glossary:
    entries: dict[str, Glossary] = {}  # each alone, under the words that it claims

    def add(words: str, entry: Glossary) -> None:
        if entries.setdefault(folded(words), entry) != entry:
            raise InputError(f"the glossary has a second entry for “{words}”")

    for term in _part(record, "terms", list, faults):
        with _noting(faults):
            add(_typed(term, str, "each of “terms”"), Glossary((term,)))
    for row in _part(record, "replacements", list, faults):
        with _noting(faults):
            old, new = _texts(row, "each of “replacements”", "old", "new")
            add(old, Glossary((), (Replacement(old, new),)))
    return Glossary(
        tuple(term for entry in entries.values() for term in entry.terms),
        tuple(each for entry in entries.values() for each in entry.replacements),
    )


def _speech(values: dict[str, Any], faults: list[str]) -> SpeechSettings:
    microphone = None
    with _noting(faults):
        if (row := values.pop("microphone", None)) is not None:
            microphone = Microphone(*_texts(row, "“microphone”", "name", "host_api"))
    return _updated(SpeechSettings(microphone=microphone), values, _SPEECH, faults)


def _updated(
    defaults: Group, values: dict[str, Any], kinds: Mapping[str, type], faults: list[str]
) -> Group:
    """`defaults` with each of `values` that it accepts."""
    typed: dict[str, Any] = {}
    for name, value in values.items():
        with _noting(faults):
            if name not in kinds:
                raise InputError(f"there is no setting “{name[:40]}”")
            given = value.strip() if isinstance(value, str) else value
            typed[name] = _typed(given, kinds[name], f"“{name}”")
    with suppress(InputError):
        return replace(defaults, **typed)  # Two shortcuts that swap keys are right only together.
    for name, value in typed.items():
        with _noting(faults):
            defaults = replace(defaults, **{name: value})
    return defaults


def _part(record: dict[str, Any], name: str, kind: type[T], faults: list[str]) -> T:
    """A list or an object, which is empty if it is left out or is something else."""
    try:
        return _typed(record.get(name, kind()), kind, f"“{name}”")
    except InputError as error:
        faults.append(str(error))
        return kind()


def _texts(row: object, what: str, *names: str) -> list[str]:
    fields = _typed(row, dict, what)
    return [_typed(fields.get(name), str, f"“{name}” in {what}") for name in names]


def _typed(value: object, kind: type[T], what: str) -> T:
    if kind is int and (whole := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))):
        value = int(whole[1])  # as other programs write one: 6.0, or "6"
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise InputError(f"{what} must be {_KINDS[kind]}")
    return value


@contextmanager
def _noting(faults: list[str]) -> Iterator[None]:
    """Go on after an `InputError`, and add its message to `faults`."""
    try:
        yield
    except InputError as error:
        faults.append(str(error))
