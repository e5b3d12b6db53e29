"""The SQLite file that holds the user's choices."""

import json
import sqlite3
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from assistant.errors import InputError, StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, digest_of
from assistant.text.glossary import Replacement
from assistant.userdata.choices.choice import UNDATED, Choice, now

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
    (
        "ALTER TABLE choices ADD COLUMN rejected INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX choices_by_time ON choices (time)",
        "CREATE TABLE declined_swaps (old TEXT NOT NULL, new TEXT NOT NULL)",
    ),
    # Digests of what `chosen` was before each correction, so that an old export undoes none.
    ("ALTER TABLE choices ADD COLUMN corrected_from TEXT NOT NULL DEFAULT ''",),
)
VERSION = len(_MIGRATIONS)

_INSERT = """INSERT INTO choices
    (time, style, model, source, chosen, shown, pick, in_bulk, rejected)
    VALUES (:time, :style, :model, :source, :chosen, :shown, :pick, :in_bulk, :rejected)"""
# A row's number may be given out again, so a choice is known by when and of what it was made.
_THE_ONE = """id = (SELECT id FROM choices WHERE time = :time AND style = :style
    AND source = :source ORDER BY chosen = :was DESC LIMIT 1)"""
_UPDATE = f"""UPDATE choices
    SET chosen = :chosen, pick = :pick, in_bulk = :in_bulk, rejected = :rejected,
    corrected_from = corrected_from || ' ' || :digest WHERE {_THE_ONE}"""


@dataclass(frozen=True)
class Page:
    choices: list[Choice]  # the latest first
    total: int  # on all pages


class ChoiceStore:
    """Opens the file for each call, so that the window and the command line can share it.

    Every method raises StorageError on failure, and then has changed nothing.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "inkshift.sqlite3"

    def add(self, *choices: Choice) -> None:
        rows = [_row(choice) for choice in choices]
        with self._open("save the choice to", create=True) as database:
            database.executemany(_INSERT, rows)

    def merge(self, choices: Iterable[Choice]) -> int:
        """Add those not yet stored, so that a file imported twice counts once. Says how many.

        A choice is stored if its style, both its texts and any time that it states all match.
        """
        rows = [
            ((_instant(c.time), c.style, c.source, _digest(c.chosen)), _row(c)) for c in choices
        ]
        with self._open("save choices to", create=True) as database:
            stored = set()
            query = "SELECT time, style, source, chosen, corrected_from FROM choices"
            for time, style, source, chosen, earlier in database.execute(query):
                for digest in (_digest(chosen), *earlier.split()):
                    stored |= {(at, style, source, digest) for at in (_instant(time), UNDATED)}
            new = [row for key, row in rows if key not in stored]
            database.executemany(_INSERT, new)
        return len(new)

    def revise(self, *changes: tuple[Choice, Choice]) -> int:
        """Give each stored choice its new wording. Says how many were still there."""
        rows = [
            {**vars(new), "was": old.chosen, "digest": _digest(old.chosen)} for old, new in changes
        ]
        with self._open("change a choice in", write=True) as database:
            return database.executemany(_UPDATE, rows).rowcount

    def delete(self, *choices: Choice) -> int:
        """Says how many were still there."""
        rows = [{**vars(choice), "was": choice.chosen} for choice in choices]
        with self._open("delete a choice from", write=True) as database:
            return database.executemany(f"DELETE FROM choices WHERE {_THE_ONE}", rows).rowcount

    def all(self) -> list[Choice]:
        """In the order they were added."""
        return self._select("ORDER BY id")

    def picked_singly(self, most: int, in_style: Callable[[str], bool] = bool) -> list[Choice]:
        """The latest that began as a candidate, less those that the user never opened."""
        clauses = "pick NOTNULL AND NOT in_bulk AND wanted(style) ORDER BY time DESC, id DESC"
        return self._select(f"WHERE {clauses} LIMIT {most:d}", in_style)

    def about(self, sources: Container[str]) -> list[Choice]:
        """Those whose source, with single spaces, is one of `sources`. Oldest first."""
        clauses = "WHERE wanted(source) ORDER BY julianday(time), id"
        return self._select(clauses, lambda source: " ".join(source.split()) in sources)

    def search(self, query: str, skip: int, most: int) -> Page:
        """Those whose style and texts hold every word of `query`, in any case."""
        words = _searchable(query).split()

        def matches(*texts: object) -> bool:
            text = _searchable(" ".join(map(str, texts)))
            return all(word in text for word in words)

        where = "WHERE matches(style, source, chosen)" if words else ""
        with self._open("read") as database:
            database.create_function("matches", 3, matches)
            found = database.execute(f"SELECT id FROM choices {where} ORDER BY id DESC").fetchall()
            rows = [
                database.execute("SELECT * FROM choices WHERE id = ?", row).fetchone()
                for row in found[skip : skip + most]
            ]
        return Page(self._choices(rows), len(found))

    def decline(self, swap: Replacement) -> None:
        with self._open("save your answer to", create=True) as database:
            database.execute("INSERT INTO declined_swaps VALUES (:old, :new)", vars(swap))

    def declined(self) -> list[Replacement]:
        """The swaps that the user does not want in the glossary."""
        with self._open("read") as database:
            return [Replacement(*row) for row in database.execute("SELECT * FROM declined_swaps")]

    def forget(self) -> int:
        """Overwrite every choice and declined swap with zeros. Says how many choices there were."""
        # A journal on disk would be one more copy of the text, and a full disk has no room for it.
        with self._open("erase", write=True, journal="MEMORY") as database:
            database.execute("DELETE FROM declined_swaps")
            # SQLite ignores, and leaves, the journal of a process that was killed before using it.
            self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
            return database.execute("DELETE FROM choices").rowcount

    def _select(self, clauses: str, wanted: Callable[[str], bool] = bool) -> list[Choice]:
        with self._open("read") as database:
            database.create_function("wanted", 1, lambda value: wanted(str(value)))
            rows = database.execute(f"SELECT * FROM choices {clauses}").fetchall()
        return self._choices(rows)

    def _choices(self, rows: list[sqlite3.Row]) -> list[Choice]:
        try:
            return [_choice(row) for row in rows]
        except (ValueError, InputError):
            raise self._damaged() from None

    @contextmanager
    def _open(
        self, action: str, *, create: bool = False, write: bool = False, journal: str = "DELETE"
    ) -> Iterator[sqlite3.Connection]:
        """One transaction. Without `create`, a missing file acts as an empty one."""
        try:
            if create and not self.path.exists():
                make_private_folder(self.path.parent)
                self.path.touch(mode=0o600)
            place = self.path if self.path.exists() else ":memory:"
            with closing(sqlite3.connect(place, _LOCK_WAIT_SECONDS)) as database:
                database.row_factory = sqlite3.Row
                # Checked before any setting, since a change of journal mode can write to the file.
                is_old = self._version(database) < VERSION
                database.execute("PRAGMA secure_delete = ON")
                database.execute(f"PRAGMA journal_mode = {journal}")
                database.execute("BEGIN IMMEDIATE" if create or write or is_old else "BEGIN")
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


def _instant(time: str) -> datetime | str:
    """Equal for all ways of writing one time, as a spreadsheet may write it anew."""
    try:
        return datetime.fromisoformat(time)
    except ValueError:
        return time


def _digest(wording: str) -> str:
    return digest_of(wording.encode(errors="replace"))[:16]


def _choice(row: sqlite3.Row) -> Choice:
    flags = {name: bool(row[name]) for name in ("in_bulk", "rejected")}
    return Choice.from_json({**row, **flags, "shown": json.loads(row["shown"])})


def _row(choice: Choice) -> dict[str, object]:
    row = choice.to_json()
    shown = json.dumps(row["shown"], ensure_ascii=False)
    return {**row, "shown": shown, "time": choice.time or now()}


def _searchable(text: str) -> str:
    return text.casefold().replace("’", "'")
