"""Adding and removing the user's own styles. Neither can leave half a style."""

import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from assistant.errors import InputError
from assistant.paths import make_private_folder
from assistant.saving import read_file, save_atomically, storing
from assistant.styles.card import CARD_FILE, read_card, write_card
from assistant.styles.names import MAX_LENGTH, checked, key
from assistant.styles.pool import Style, find_folder, find_style, folders, is_shipped, user_folder

_DRAFT = ".draft-"
_LOCK = ".lock"
_UNLOCKED_SECONDS = 60  # for which a new draft may be without its lock


def require_free(name: str) -> str:
    """The name as it would be stored, if a new style can have it."""
    name = checked(name)
    for taken, folder in folders().items():
        if key(taken) != key(name):
            continue
        if is_shipped(folder):
            raise InputError(f"{taken} is a style that comes with Inkshift; choose another name")
        raise InputError(f"you already have a style called {taken}; remove it or use another name")
    return name


def numbered(name: str) -> str:
    """The name if it is free, or else the first of NAME-2, NAME-3… that is."""
    name, taken = checked(name), set(map(key, folders()))
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (name[: MAX_LENGTH - len(ending)] + ending for ending in endings)
    return next(each for each in names if key(each) not in taken)


@contextmanager
def staging() -> Iterator[Path]:
    """An empty, hidden folder that only the user can read. It is erased unless it is installed."""
    parent = user_folder()
    with storing("write", parent):
        make_private_folder(parent)
        _erase_stale_drafts(parent)
        draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=parent))
        lock = FileLock(draft / _LOCK, thread_local=False)
        lock.acquire()
        folder = draft / "style"
        folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        lock.release()
        shutil.rmtree(draft, ignore_errors=True)


def _erase_stale_drafts(parent: Path) -> None:
    """Erase the drafts of killed processes, which hold the user's text. A live one is locked."""
    for draft in parent.glob(f"{_DRAFT}*"):
        with suppress(OSError):  # as filelock's Timeout is
            if (
                draft / "style"
            ).exists() or time.time() - draft.stat().st_mtime > _UNLOCKED_SECONDS:
                with FileLock(draft / _LOCK, blocking=False):
                    pass
                shutil.rmtree(draft)


def install(name: str, folder: Path) -> Style:
    """Move a finished style from `staging` into the pool."""
    staged = Style(name, read_card(folder / CARD_FILE), folder, shipped=False)
    if not staged.bases or not staged.profile_file.is_file():
        raise InputError(f"the style {name} is not finished: it lacks an adapter or its profile")
    write_card(staged.card, folder / CARD_FILE, staged.bases)
    parent = user_folder()
    # Locked, or two programs could each find free one of "My voice" and "my-voice".
    with storing("write", parent), FileLock(parent / _LOCK):
        name = require_free(name)
        folder.rename(parent / name)
    return Style(name, staged.card, parent / name, shipped=False)


def add_adapter(style: Style, staged: Style, base: str) -> Style:
    """Give an installed style the adapter for `base` from `staging`. It keeps its others."""
    parent = user_folder()
    with storing("write", parent), FileLock(parent / _LOCK):
        if find_style(style.name) != style:
            raise InputError(f"the style {style.name} was replaced while it was being trained")
        save_atomically(
            style.adapter_file(base), read_file(staged.adapter_file(base)), private=True
        )
        write_card(style.card, style.folder / CARD_FILE, style.bases)
    return style


def remove(name: str) -> str:
    """Erase a style of the user's, damaged or not, with its pairs. Returns its name as listed."""
    name, folder = find_folder(name)
    if is_shipped(folder):
        raise InputError(f"{name} comes with Inkshift and cannot be removed")
    with storing("remove", folder):
        if folder.is_symlink():
            folder.unlink()
        else:
            # Hidden first, so that half a style is never listed. This needs no room on the disk.
            hidden = folder.rename(folder.with_name(f"{_DRAFT}{uuid.uuid4().hex}"))
            shutil.rmtree(hidden)
        _erase_stale_drafts(folder.parent)
    return name
