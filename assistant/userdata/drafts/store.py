"""The folder that keeps unsaved text through a crash. Only one window may use it at a time."""

import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from assistant.errors import InputError, StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, save_atomically, storing
from assistant.text.documents.formats import ZIP

VERSION = 2


class Wording(NamedTuple):
    """What the user has put in the result for a range of the text, in code points."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Draft:
    """Unsaved text, with all that it takes to save it as its file came."""

    text: str = field(repr=False)
    path: Path | None = None
    original: bytes = field(default=b"", repr=False)  # the file as it was opened
    digest: str = ""  # SHA-256 of the file as it was last read or written
    track_changes: bool = False
    wordings: tuple[Wording, ...] = field(default=(), repr=False)  # in order


class DraftStore:
    """Holds the window's one draft. Any that it has not recovered are left alone.

    The original, which may be a large Word file, is written once beside the text.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "drafts"
        self._path = self._new_path()

    def recover(self, report: Callable[[str], None]) -> Draft | None:
        """The latest draft that can be read, which `write` and `erase` then act on."""
        with storing("read", self.folder):
            # A kill in mid-write leaves these, and they may hold text.
            for scrap in (*self.folder.glob(".*.part"), *self.folder.glob("*.original")):
                if not scrap.with_suffix(".json").exists():
                    scrap.unlink()
            paths = sorted(self.folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        for path in paths:
            try:
                draft = _read(path)
            except StorageError as error:
                report(str(error))
            else:
                self._path = path
                return draft
        return None

    def write(self, draft: Draft) -> None:
        """Until `erase`, every draft must have the same original."""
        original = self._path.with_suffix(".original")
        with storing("write to", self.folder):
            make_private_folder(self.folder)
            if draft.original and not original.exists():
                save_atomically(original, draft.original, private=True)
        row = {
            "version": VERSION,
            "path": str(draft.path) if draft.path else None,
            "digest": draft.digest,
            "track_changes": draft.track_changes,
            "text": draft.text,
            "wordings": draft.wordings,
        }
        save_atomically(self._path, json.dumps(row).encode(), private=True)

    def erase(self) -> None:
        path, self._path = self._path, self._new_path()
        with storing("erase the draft in", self.folder):
            if self.folder.is_dir():
                path.unlink(missing_ok=True)
                path.with_suffix(".original").unlink(missing_ok=True)

    def _new_path(self) -> Path:
        return self.folder / f"{uuid.uuid4().hex}.json"


def _read(path: Path) -> Draft:
    original = path.with_suffix(".original")
    try:
        row = json.loads(path.read_bytes())
        content = original.read_bytes() if original.exists() else b""
    except OSError as error:
        raise StorageError(cannot("read", path, error)) from error
    except ValueError:
        row = None
    match row:
        case {"version": int(version)} if version > VERSION:
            raise StorageError(
                f"{path} holds unsaved text from a newer Inkshift (format {version}, and this one "
                f"reads up to {VERSION}); update Inkshift to get it back"
            )
        case {
            "version": 1 | 2 as version,
            "path": str() | None as name,
            "digest": str(digest),
            "track_changes": bool(track_changes),
            "text": str(text),
        }:
            if version == 1 and content.startswith(ZIP):
                from assistant.text.documents.word.drafts import upgraded  # lxml is slow to import.

                with suppress(InputError):  # Whoever opens the damaged original reports it.
                    text = upgraded(text, content, str(name))
            wordings = tuple(_wordings(row.get("wordings"), len(text)))
            file = Path(name) if name else None
            return Draft(text, file, content, digest, track_changes, wordings)
    raise StorageError(f"{path} is damaged, so its unsaved text cannot be recovered; delete it")


def _wordings(rows: object, size: int) -> Iterator[Wording]:
    """A damaged one is passed over, so that it does not cost the user their text."""
    reached = 0
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [int(start), int(end), str(text)] if reached <= start <= end <= size:
                reached = end
                yield Wording(start, end, text)
