"""Unpacks a zip that may be a stranger's into memory, and never more of it than is allowed."""

import stat
import zlib
from io import BytesIO
from pathlib import PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from assistant.errors import InputError

_MOST_MEMBERS = 2000
_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def unzip(content: bytes, name: str, most_bytes: int) -> dict[str, bytes]:
    """Each file by its path, with "/" between folders."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > _MOST_MEMBERS:
                raise InputError(f"{name} holds more than {_MOST_MEMBERS:,} files")
            for member in members:
                _check(member, name)
            if sum(member.file_size for member in members) > most_bytes:
                raise InputError(f"{name} unpacks to more than {most_bytes // 10**6} MB")
            files: dict[str, bytes] = {}
            for member in members:
                path = PureWindowsPath(member.filename).as_posix()
                if path in files:
                    raise InputError(f"{name} is damaged: it holds {path!r} twice")
                if not member.filename.endswith(("/", "\\")):
                    with archive.open(member) as file:
                        # Asked for all, zipfile unpacks it before it looks at the stated size.
                        files[path] = file.read(member.file_size + 1)
            return files
    except _FAULTS as error:
        raise InputError(f"{name} is damaged or cut short; get another copy of it") from error


def _check(member: ZipInfo, name: str) -> None:
    path = PureWindowsPath(member.filename)  # which takes both kinds of slash, and drives
    if path.anchor or ".." in path.parts:
        raise InputError(f"{name} is unsafe: its path {member.filename!r} is outside its folder")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise InputError(f"{name} is unsafe: {member.filename!r} in it is a link")
    if member.flag_bits & 1:
        raise InputError(f"{name} is encrypted; get a copy without a password")
    # The other methods cannot be unpacked a little at a time.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{name} is compressed in an unusual way; zip it again with Deflate")
