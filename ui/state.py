"""How the window was left. None of it is worth an error, so what cannot be used is passed over."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from assistant.errors import StorageError
from assistant.paths import make_private_folder
from assistant.saving import save_atomically

VERSION = 1
_Value = TypeVar("_Value")


class WindowState:
    def __init__(self, path: Path) -> None:
        self._path = path
        row = self._read()
        self._is_newer = _value(row, "version", 0) > VERSION
        row = {} if self._is_newer else row
        self.recent = [
            name for name in _value(row, "recent", list[object]()) if isinstance(name, str)
        ]
        self.zoom = _value(row, "zoom", 100)  # per cent
        self.underlines = _value(row, "underlines", True)
        self.theme = _value(row, "theme", "system")
        self.is_welcomed = _value(row, "is_welcomed", False)
        self.geometry = _value(row, "geometry", "")  # as Qt saves them, in hexadecimal
        self.splitter = _value(row, "splitter", "")
        # For each style and base, how many choices it had when training was last suggested.
        suggested = _value(row, "suggested", dict[str, object]())
        self.suggested = {key: n for key, n in suggested.items() if isinstance(n, int)}

    def save(self) -> None:
        if self._is_newer:
            return
        values = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        content = json.dumps({"version": VERSION, **values}, indent=2).encode()
        with suppress(StorageError, OSError):
            make_private_folder(self._path.parent)
            save_atomically(self._path, content, private=True)

    def _read(self) -> dict[str, object]:
        try:
            row = json.loads(self._path.read_bytes())
        except (OSError, ValueError):
            return {}
        return row if isinstance(row, dict) else {}


def _value(row: dict[str, object], name: str, default: _Value) -> _Value:
    value = row.get(name)
    return value if isinstance(value, type(default)) else default
