"""Notices a file that stops early, which FFmpeg reads without a word in three of the formats."""

import re
from typing import BinaryIO

_UNKNOWN_SIZE = 0x7F00_0000  # A recorder that writes to a pipe claims this many bytes or more.
_LONGEST_PAGE = 65_307  # bytes, in Ogg
_PAGE_HEADER = 27  # bytes, of which the last counts the lengths that follow
# The optional first frame of an MP3: flags for both counts, then those of its frames and bytes.
_MP3_COUNTS = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", re.DOTALL)


def is_cut_short(file: BinaryIO, size: int) -> bool:
    """Leaves the file's position anywhere."""
    file.seek(0)
    header = file.read(10)
    if header.startswith(b"RIFF"):
        # The size leaves out these eight bytes, but some writers count them.
        return size < int.from_bytes(header[4:8], "little") < _UNKNOWN_SIZE
    if header.startswith(b"OggS"):
        file.seek(max(size - _LONGEST_PAGE, 0))
        tail = file.read()
        page = tail[max(tail.rfind(b"OggS\0"), 0) :]
        body = _PAGE_HEADER + sum(page[_PAGE_HEADER - 1 : _PAGE_HEADER])
        return len(page) < body + sum(page[_PAGE_HEADER:body])
    start = 0
    if header.startswith(b"ID3"):
        start = len(header) + sum(byte << 7 * n for n, byte in enumerate(reversed(header[6:])))
    file.seek(start)
    counts = _MP3_COUNTS.search(file.read(64))
    # Some encoders count the tags in, and those may have been edited since.
    return counts is not None and size < 0.9 * int.from_bytes(counts[1])
