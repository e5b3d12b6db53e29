"""The one settings file, which the window and the command line both read."""

from collections.abc import Callable
from pathlib import Path

from assistant.errors import StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import cannot, free_name, is_read_only, save_atomically, storing
from assistant.userdata.options import Options
from assistant.userdata.preferences.settings import NewerSettings, Settings, decode, encode

Report = Callable[[str], object]


def settings_path() -> Path:
    return data_folder() / "settings.json"


def stored_options(report: Report) -> Options:
    """The user's options. `report` is told of any fault in the file."""
    return load(settings_path(), report).options


def load(path: Path, report: Report) -> Settings:
    """A fault costs only its own setting, and the file is left for the user to mend.

    Raises `StorageError` for a file that may be sound but cannot be used.
    """
    _, settings, faults = _read(path)
    if faults:
        pause = "; recording of choices is paused" if settings.paused else ""
        report(f"{path} has a fault: {faults[0]}; all that can be read of it is in use{pause}")
    return settings


def save(path: Path, settings: Settings, report: Report) -> None:
    """A file with a fault is copied aside first, and a newer one is never replaced."""
    content, _, faults = _read(path)
    if is_read_only(path):
        raise StorageError(f"cannot write {path}: it is read-only")
    with storing("write", path):
        make_private_folder(path.parent)
    if faults:
        save_atomically(copy := free_name(path, "damaged"), content, private=True)
        report(f"the settings had a fault ({faults[0]}); the file as it was is kept as {copy}")
    save_atomically(path, encode(settings), private=True)


def _read(path: Path) -> tuple[bytes, Settings, list[str]]:
    try:
        content = path.read_bytes()
        return content, *decode(content)
    except OSError as error:
        is_missing = isinstance(error, FileNotFoundError | NotADirectoryError)
        if is_missing and not path.is_symlink():  # A link may lead to a disk that is not there.
            return b"", Settings(), []
        raise StorageError(cannot("read", path, error)) from error
    except NewerSettings as error:
        raise StorageError(
            f"{path} is from a newer Inkshift; update this one, or move the file away"
        ) from error
