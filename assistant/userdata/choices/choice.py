"""One choice that the user made, and its form as a JSON object."""

import math
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from assistant.errors import InputError
from assistant.results import Candidate, Notice

UNDATED = ""  # the time of an imported choice that states none, until it is stored


def now() -> str:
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
    time: str = field(default_factory=now)  # ISO 8601
    in_bulk: bool = False  # the sentence was never opened, so perhaps unread
    rejected: bool = False  # what was shown was turned down, so `chosen` is `source`

    @property
    def edited(self) -> bool:
        """Whether `chosen` is the user's own wording."""
        return not self.rejected and all(self.chosen != each.text for each in self.shown)

    @property
    def rank(self) -> int:
        """Of the candidate that `chosen` is, or else of the one that it began as."""
        same = (at for at, each in enumerate(self.shown) if each.text == self.chosen)
        return 0 if self.rejected else next(same, self.pick or 0)

    def reworded(self, text: str) -> "Choice":
        """As it is once the user has made `chosen` into `text`."""
        if text == self.chosen:
            return self
        choice = replace(self, chosen=text, in_bulk=False, rejected=False)
        if self.shown and choice.edited and text == self.source:
            return replace(choice, rejected=True, pick=None)
        return choice

    def to_json(self) -> dict[str, Any]:
        # `asdict` copies each value deeply, which takes seconds over a long history.
        shown = [
            {
                **vars(each),
                "warnings": [{"kind": w.kind, "message": w.message} for w in each.warnings],
            }
            for each in self.shown
        ]
        return {**vars(self), "shown": shown}

    @classmethod
    def from_json(cls, row: Any) -> "Choice":
        """Raises InputError, which names the field, if `row` is not a valid choice."""
        if not isinstance(row, dict):
            raise InputError('expected an object with "style", "source" and "chosen"')
        shown = tuple(_candidate(item) for item in _objects(row, "shown"))
        pick = row.get("pick")
        if pick is not None and (type(pick) is not int or not 0 <= pick < len(shown)):
            raise InputError('"pick" must be the index of a candidate in "shown"')
        choice = cls(
            style=_text(row, "style"),
            source=_text(row, "source"),
            chosen=_text(row, "chosen"),
            model=None if row.get("model") is None else _text(row, "model"),
            shown=shown,
            pick=pick,
            time=UNDATED if row.get("time") is None else _time(row),
            in_bulk=_flag(row, "in_bulk"),
            rejected=_flag(row, "rejected"),
        )
        if choice.rejected and choice.chosen != choice.source:
            raise InputError('"rejected" must be false where "chosen" differs from "source"')
        return choice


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


def _flag(row: dict[str, Any], name: str) -> bool:
    if not isinstance(value := row.get(name, False), bool):
        raise InputError(f'"{name}" must be true or false')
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
