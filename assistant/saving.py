"""Reads files, and writes them whole or not at all.

`save_atomically` is for Inkshift's own files. A file that the user names is saved through a
`Destination`, which adds the guards that keep their other work from being replaced.
"""

import hashlib
import os
import re
import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO

from assistant.errors import InputError, StorageError

_OWNER_ONLY = 0o600
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_IN_USE = (5, 32)  # Windows' errors on replacing a file that is open: denied, sharing violation
_HEAD_BYTES = 65_536  # enough to tell what a file is
_ZIP = rb"PK\x03\x04"
_TEXT = rb"\xff\xfe|\xfe\xff|(?!\s*%PDF-|\{\\rtf)[^\0]*\Z"  # UTF-16 alone may hold a NUL
# No program could open a file of another kind under one of these names.
_BINARY_SUFFIX = re.compile(
    r"\.(do[ct][xm]?|xls[xm]?|pptx?|od[tsp]|pdf|rtf|pages|epub|inkstyle|sqlite3"
    r"|png|jpe?g|gif|wav|flac|og[ga]|opus|mp[34]|m4a)"
)


@dataclass(frozen=True)
class FileKind:
    """What is being saved, and how to know an existing file of the same kind."""

    name: str  # as a message says it, such as "a report"
    suffixes: tuple[str, ...]  # the usual one first
    start: bytes = rb"(?!)"  # a pattern that knows such a file under any other name
    is_zip: bool = False  # or else text
    private: bool = True  # for its owner alone, whoever could read the file that it replaces

    def matches(self, suffix: str, head: bytes) -> bool:
        container = _ZIP if self.is_zip else _TEXT
        pattern = container if suffix in self.suffixes else self.start
        return re.match(pattern, head, re.DOTALL) is not None


PLAIN_TEXT = FileKind(
    "plain text", (".txt", ".text", ".md", ".markdown", ".out", ".log", ""), private=False
)


class Destination:
    """A file that the user has named for a result. Make it before the work, and save after.

    Raises `InputError` for a folder, a read-only file or a file of another kind. The result is
    open to nobody who cannot read `source`; without a source, a new file is its owner's alone.
    `digest` is that of the file when it was opened, if the result is an edit of the same file.
    """

    def __init__(
        self, path: Path, kind: FileKind, source: Path | None = None, digest: str | None = None
    ) -> None:
        self.path, self._kind, self._source = path, kind, source
        with storing("write", path):
            if path.is_dir() or not path.absolute().parent.is_dir():
                raise InputError(f"cannot write {path}: it is a folder, or its folder is missing")
            if is_read_only(path):
                raise InputError(f"cannot write {path}: it is read-only; give another name")
            if digest is None:
                _require_kind(path, kind)
            self._digest = digest_on_disk(path) if digest is None else digest

    def save(self, content: bytes) -> str | None:
        """If the file has changed or is in use, saves beside it and says so."""
        with storing("write", self.path):
            if _is_device(self.path):
                self.path.write_bytes(content)
                return None
            target = _real(self.path)
            with _written_beside(target, content) as part:
                # Asked last, since writing a large file takes time too.
                is_taken = has_changed(target, self._digest) or is_read_only(target)
                self._set_permissions(part, target)
                if not is_taken and _replace_unless_in_use(part, target):
                    return None
                beside = free_name(target, "inkshift")
                part.replace(beside)
        cause = "changed meanwhile" if is_taken else "seems to be open in another program"
        return f"{self.path} {cause} and was left alone; the result is in {beside}"

    def _set_permissions(self, part: Path, target: Path) -> None:
        models = [each for each in (target, self._source) if each and each.is_file()]
        if models and not self._kind.private:
            _copy_permissions(models[0], part)
            _limit_permissions(models[-1], part)


def cannot(action: str, path: Path, error: OSError) -> str:
    """What the user is told when the system refuses `action`."""
    return f"cannot {action} {path}: {error.strerror or error}"


@contextmanager
def storing(action: str, path: Path) -> Iterator[None]:
    """Turns an OSError into a `StorageError` that says "cannot ACTION PATH", and why."""
    try:
        yield
    except OSError as error:
        raise StorageError(cannot(action, path, error)) from error


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """The open file. A failure to open or to read it is an `InputError`."""
    try:
        if path.is_dir():  # Windows would say only that permission is denied.
            raise InputError(f"cannot read {path}: it is a folder; choose a file in it")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(cannot("read", path, error)) from error


def read_file(path: Path) -> bytes:
    with reading(path) as file:
        return file.read()


def save_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace `path` with `content`. On any failure the old file is as it was.

    A link is followed. The file keeps its permissions, or is for its owner alone if `private`.
    """
    with storing("write", path):
        if _is_device(path):
            path.write_bytes(content)
            return
        target = _real(path)
        mode = _OWNER_ONLY if private or target.exists() else 0o666
        with _written_beside(target, content, mode) as part:
            if target.exists() and not private:
                _copy_permissions(target, part)
            part.replace(target)


def is_read_only(path: Path) -> bool:
    """An atomic save replaces the file, which its permissions would not prevent."""
    try:
        mode = path.stat().st_mode
        # Windows gives a device, such as NUL, no permissions at all.
        return not ((mode & _WRITABLE or mode == stat.S_IFCHR) and os.access(path, os.W_OK))
    except OSError:
        return False


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_on_disk(path: Path) -> str:
    """Empty if there is no such file. One that cannot be read matches no content."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def has_changed(path: Path, digest: str) -> bool:
    """By content, since a time stamp can be kept or touched. A file that is gone has not."""
    return digest_on_disk(path) not in ("", digest)


def free_name(path: Path, label: str) -> Path:
    """The first of `name.label-1.txt`, `name.label-2.txt` and so on that is not taken."""
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _require_kind(path: Path, kind: FileKind) -> None:
    remedy = f"give it a new name that ends in {kind.suffixes[0]}"
    suffix = path.suffix.lower()
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if head and not kind.matches(suffix, head):
            raise InputError(f"{kind.name} would replace {path}, a file of another kind; {remedy}")
    if suffix not in kind.suffixes and _BINARY_SUFFIX.fullmatch(suffix):
        raise InputError(f"cannot save {kind.name} as {suffix}; {remedy}")


def _replace_unless_in_use(part: Path, target: Path) -> bool:
    try:
        part.replace(target)
    except PermissionError as error:
        if getattr(error, "winerror", None) in _IN_USE:
            return False
        raise
    return True


def _is_device(path: Path) -> bool:
    """A device or a pipe, such as /dev/stdout, must be written to and never replaced."""
    return path.exists() and not path.is_file()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def _written_beside(path: Path, content: bytes, mode: int = _OWNER_ONLY) -> Iterator[Path]:
    """A hidden file with `content`, for the caller to rename. It is erased on any failure."""
    part = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield part
    except BaseException:
        with suppress(OSError):  # The first failure is the one to report.
            part.unlink()
        raise


def _copy_permissions(model: Path, part: Path) -> None:
    """On a file system that has none, or refuses them, `part` stays its owner's alone."""
    status = model.stat()
    if hasattr(os, "chown"):
        # A member of the group may keep the group, but only root may keep another's ownership.
        with suppress(OSError):
            os.chown(part, -1, status.st_gid)
            os.chown(part, status.st_uid, -1)
    with suppress(OSError):
        shutil.copymode(model, part)
    _limit_permissions(model, part)


def _limit_permissions(model: Path, part: Path) -> None:
    """Take from group and others what `model` denies them. The owner may always edit."""
    status, own = model.stat(), part.stat()
    allowed = status.st_mode | stat.S_IRWXU
    if own.st_gid != status.st_gid:  # To the model, the members of this group are others.
        allowed = allowed & ~stat.S_IRWXG | (allowed & stat.S_IRWXO) << 3
    with suppress(OSError):
        part.chmod(stat.S_IMODE(own.st_mode) & allowed | _OWNER_ONLY)
