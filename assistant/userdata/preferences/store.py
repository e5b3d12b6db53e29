"""The one settings file, which the window and the command line both read."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from assistant.errors import InputError, StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, save_atomically
from assistant.userdata.options import Options
from assistant.userdata.preferences.settings import NewerSettings, Settings, decode, encode

Report = Callable[[str], object]


def settings_path() -> Path:
    return data_folder() / "settings.json"


def stored_options(report: Report) -> Options:
    """The user's options. `report` is told if the file was damaged and has been set aside."""
    return load(settings_path(), report).options


def load(path: Path, report: Report) -> Settings:
    """Raises `StorageError` for a file that may be sound but cannot be used, and leaves it."""
    try:
        return decode(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise StorageError(cannot("read", path, error)) from error
    except NewerSettings as error:
        raise StorageError(
            f"{path} is from a newer Inkshift; update this one, or move the file away"
        ) from error
    except InputError as damage:
        aside = _set_aside(path, damage)
        report(
            f"the settings were damaged ({damage}), so the defaults are in use; "
            f"the old file is now {aside}"
        )
        return Settings()


def save(path: Path, settings: Settings, report: Report) -> None:
    load(path, report)  # What is there may be newer or damaged, and must not be overwritten.
    try:
        make_private_folder(path.parent)
    except OSError as error:
        raise StorageError(cannot("write", path, error)) from error
    save_atomically(path, encode(settings), private=True)


def _set_aside(path: Path, damage: InputError) -> Path:
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        return path.rename(aside)
    except OSError as error:
        raise StorageError(
            f"{path} is damaged ({damage}) and cannot be set aside: {error.strerror or error}"
        ) from error
