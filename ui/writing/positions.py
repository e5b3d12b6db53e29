"""Qt counts UTF-16 units and Python counts code points. Only this file converts between them."""

import codecs
import re
import sys
from array import array
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# In the byte order that an array has.
_CODEC = codecs.lookup("utf-16-le" if sys.byteorder == "little" else "utf-16-be")


def units(text: str) -> "array[int]":
    """One item for each of Qt's positions."""
    return array("H", _CODEC.encode(text, "surrogatepass")[0])


def from_units(items: "array[int]") -> str:
    return _CODEC.decode(items.tobytes(), "surrogatepass")[0]


def length(text: str) -> int:
    """In Qt's positions."""
    return len(text) if text.isascii() else len(units(text))


class Positions:
    """Qt's position for each code point offset in `text`, which begins at position `origin`."""

    def __init__(self, text: str, origin: int = 0) -> None:
        self._origin = origin
        is_narrow = length(text) == len(text)
        self._astral_offsets = [] if is_narrow else [m.start() for m in _ASTRAL.finditer(text)]

    def of(self, offset: int) -> int:
        return self._origin + offset + bisect_left(self._astral_offsets, offset)

    def offset_at(self, position: int) -> int:
        astral, position = self._astral_offsets, position - self._origin
        return position - bisect_left(range(len(astral)), position, key=lambda i: astral[i] + i)
