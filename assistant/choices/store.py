"""The SQLite file that holds the user's choices."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.choices.choice import Choice
from assistant.errors import InputError, StorageError
from assistant.paths import data_folder
from assistant.saving import cannot

_APPLICATION_ID = int.from_bytes(b"Inks")
_LOCK_WAIT_SECONDS = 2  # short, because the window waits for its last save as it closes

# Item n holds the statements that take a file from version n to n + 1. Only ever append.
_MIGRATIONS = (
    (
        f"PRAGMA application_id = {_APPLICATION_ID}",
        """CREATE TABLE choices (
            id INTEGER PRIMARY KEY,
            time TEXT NOT NULL,
            style TEXT NOT NULL,
            model TEXT,
            source TEXT NOT NULL,
            chosen TEXT NOT NULL,
            shown TEXT NOT NULL,
            pick INTEGER,
            in_bulk INTEGER NOT NULL
        )""",
    ),
)
VERSION = len(_MIGRATIONS)

_INSERT = """INSERT INTO choices (time, style, model, source, chosen, shown, pick, in_bulk)
    VALUES (:time, :style, :model, :source, :chosen, :shown, :pick, :in_bulk)"""


class ChoiceStore:
    """Opens the file for each call, so that the window and the command line can share it.

    Every method raises StorageError on failure, and then has changed nothing.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "inkshift.sqlite3"

    def add(self, *choices: Choice) -> None:
        with self._open("save the choice to", create=True) as database:
            _insert(database, choices)

    def merge(self, choices: Iterable[Choice]) -> int:
        """Add those not yet stored, so that an export imported twice counts once. Says how many."""
        with self._open("save choices to", create=True) as database:
            rows = database.execute("SELECT time, style, source, chosen FROM choices")
            stored = {tuple(row) for row in rows}
            new = [c for c in choices if (c.time, c.style, c.source, c.chosen) not in stored]
            _insert(database, new)
        return len(new)

    def all(self) -> list[Choice]:
        """In the order they were added."""
        with self._open("read") as database:
            rows = database.execute("SELECT * FROM choices ORDER BY id").fetchall()
        try:
            return [_choice(row) for row in rows]
        except (ValueError, InputError):
            raise self._damaged() from None

    def forget(self) -> int:
        """Overwrite every choice with zeros. Says how many there were."""
        # A journal on disk would be one more copy of the text, and a full disk has no room for it.
        with self._open("erase", journal="MEMORY") as database:
            return database.execute("DELETE FROM choices").rowcount

    @contextmanager
    def _open(
        self, action: str, *, create: bool = False, journal: str = "DELETE"
    ) -> Iterator[sqlite3.Connection]:
        """One transaction. Without `create`, a missing file acts as an empty one."""
        try:
            if create and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            place = self.path if self.path.exists() else ":memory:"
            with closing(sqlite3.connect(place, _LOCK_WAIT_SECONDS)) as database:
                database.row_factory = sqlite3.Row
                # Checked before any setting, since a change of journal mode can write to the file.
                self._version(database)
                database.execute("PRAGMA secure_delete = ON")
                database.execute(f"PRAGMA journal_mode = {journal}")
                database.execute("BEGIN IMMEDIATE" if create else "BEGIN")
                _migrate(database, self._version(database))
                yield database
                database.commit()
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise self._damaged() from error
            raise StorageError(f"cannot {action} {self.path}: {error}") from error
        except OSError as error:
            raise StorageError(cannot(action, self.path, error)) from error
        except UnicodeEncodeError:
            raise StorageError(f"cannot {action} {self.path}: it is not valid Unicode") from None

    def _version(self, database: sqlite3.Connection) -> int:
        version, owner, tables = database.execute(
            """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
            FROM pragma_user_version, pragma_application_id"""
        ).fetchone()
        if version > VERSION:
            raise StorageError(
                f"{self.path} was written by a newer Inkshift (format {version}, and this one "
                f"reads up to {VERSION}); update Inkshift to use it"
            )
        if (version, tables) != (0, 0) and (version < 1 or owner != _APPLICATION_ID):
            raise self._damaged()
        return int(version)

    def _damaged(self) -> StorageError:
        return StorageError(
            f"{self.path} is damaged or is not a file of choices; move or delete it to start afresh"
        )


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for reached, statements in enumerate(_MIGRATIONS[version:], start=version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {reached}")


def _choice(row: sqlite3.Row) -> Choice:
    shown, in_bulk = json.loads(row["shown"]), bool(row["in_bulk"])
    return Choice.from_json({**row, "shown": shown, "in_bulk": in_bulk})


def _insert(database: sqlite3.Connection, choices: Iterable[Choice]) -> None:
    for choice in choices:
        row = choice.to_json()
        database.execute(_INSERT, {**row, "shown": json.dumps(row["shown"], ensure_ascii=False)})
