"""One choice that the user made, and its form as a JSON object."""

import math
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from assistant.errors import InputError
from assistant.results import Candidate, Notice


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


@dataclass(frozen=True)
class Choice:
    """`chosen` replaced `source`. An imported choice may have nothing but these and `style`."""

    style: str
    source: str
    chosen: str
    model: str | None = None
    shown: tuple[Candidate, ...] = ()
    pick: int | None = None  # index into `shown`
    time: str = field(default_factory=_now)  # ISO 8601
    in_bulk: bool = False  # by Accept All, so perhaps unread

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, row: Any) -> "Choice":
        """Raises InputError, which names the field, if `row` is not a valid choice."""
        if not isinstance(row, dict):
            raise InputError('expected an object with "style", "source" and "chosen"')
        shown = tuple(_candidate(item) for item in _objects(row, "shown"))
        pick = row.get("pick")
        if pick is not None and (type(pick) is not int or not 0 <= pick < len(shown)):
            raise InputError('"pick" must be the index of a candidate in "shown"')
        if not isinstance(in_bulk := row.get("in_bulk", False), bool):
            raise InputError('"in_bulk" must be true or false')
        return cls(
            style=_text(row, "style"),
            source=_text(row, "source"),
            chosen=_text(row, "chosen"),
            model=None if row.get("model") is None else _text(row, "model"),
            shown=shown,
            pick=pick,
            time=_now() if row.get("time") is None else _time(row),
            in_bulk=in_bulk,
        )


def _candidate(row: dict[str, Any]) -> Candidate:
    return Candidate(
        _text(row, "text"),
        _number(row, "formality"),
        _number(row, "preservation"),
        _number(row, "overall"),
        tuple(Notice(_text(w, "kind"), _text(w, "message")) for w in _objects(row, "warnings")),
        _number(row, "style" if "style" in row else "formality"),
    )


def _text(row: dict[str, Any], name: str) -> str:
    if name not in row:
        raise InputError(f'"{name}" is missing')
    value = row[name]
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'"{name}" must be text, and not empty')
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f'"{name}" is not valid Unicode') from None
    return value


def _number(row: dict[str, Any], name: str) -> float:
    value = row.get(name)
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    raise InputError(f'"{name}" must be a number')


def _objects(row: dict[str, Any], name: str) -> list[dict[str, Any]]:
    value = row.get(name, [])
    if not isinstance(value, list | tuple) or not all(isinstance(item, dict) for item in value):
        raise InputError(f'"{name}" must be a list of objects')
    return list(value)


def _time(row: dict[str, Any]) -> str:
    value = _text(row, "time")
    try:
        datetime.fromisoformat(value)
    except ValueError:
        raise InputError('"time" must be an ISO 8601 date and time') from None
    return value
