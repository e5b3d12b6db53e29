"""Notices a file that stops early, which FFmpeg mostly reads without a word."""

import re
from typing import BinaryIO

_UNKNOWN_SIZE = 0x7F00_0000  # A recorder that writes to a pipe claims this many bytes or more.
_LONGEST_PAGE = 65_307  # bytes, in Ogg
_PAGE_HEADER = 27  # bytes, of which the last counts the lengths that follow
_LAST_PAGE = 0x04  # a flag in the sixth byte
# The optional first frame of an MP3, with the flag that says that it counts the others.
_MP3_COUNT = re.compile(rb"(?:Xing|Info)\0\0\0[\x01\x03\x05\x07\x09\x0b\x0d\x0f]|VBRI")
_TAG = re.compile(rb"\0?(?:ID3|TAG|[A-Za-z]{3}[\w ])")


def is_cut_short(file: BinaryIO, size: int) -> bool:
    """By its header or its last page. Leaves the file's position anywhere, as do the others."""
    file.seek(0)
    header = file.read(28)
    if header.startswith(b"OggS"):
        file.seek(max(size - _LONGEST_PAGE, 0))
        tail = file.read()
        page = tail[max(tail.rfind(b"OggS\0"), 0) :]
        body = _PAGE_HEADER + sum(page[_PAGE_HEADER - 1 : _PAGE_HEADER])
        return len(page) < body + sum(page[_PAGE_HEADER:body]) or not page[5] & _LAST_PAGE
    # The size leaves out the first eight bytes, but some writers count them.
    stated = {
        b"RIFF": int.from_bytes(header[4:8], "little"),
        b"RF64": int.from_bytes(header[20:28], "little"),
        b"riff": int.from_bytes(header[16:24], "little"),  # Wave64
        b"FORM": int.from_bytes(header[4:8], "big"),  # AIFF
    }
    return size < stated.get(header[:4], 0) < _UNKNOWN_SIZE


def has_stale_length(file: BinaryIO) -> bool:
    """Whether a WAV's sound goes on past its stated end, as when its recorder was killed."""
    file.seek(0)
    header = file.read(8)
    if not header.startswith(b"RIFF"):
        return False
    file.seek(len(header) + int.from_bytes(header[4:], "little"))
    rest = file.read(64)
    return len(rest) == 64 and not _TAG.match(rest)


def counts_its_frames(file: BinaryIO) -> bool:
    """Whether it is an MP3 that states its length. That of any other is a guess."""
    file.seek(0)
    header, start = file.read(10), 0
    if header.startswith(b"ID3"):
        start = len(header) + sum(byte << 7 * n for n, byte in enumerate(reversed(header[6:])))
    file.seek(start)
    return _MP3_COUNT.search(file.read(64)) is not None
