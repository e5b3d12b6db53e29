"""Qt counts UTF-16 units and Python counts code points. Only this file converts between them."""

import re
from array import array
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def units(text: str) -> "array[int]":
    """One item for each of Qt's positions."""
    # This codec writes in the computer's own byte order, as an array expects, after a mark.
    return array("H", text.encode("utf-16", "surrogatepass"))[1:]


class Positions:
    """Qt's position for each code point offset in `text`, which begins at position `origin`."""

    def __init__(self, text: str, origin: int = 0) -> None:
        self._origin = origin
        self._astral_offsets = [match.start() for match in _ASTRAL.finditer(text)]

    def of(self, offset: int) -> int:
        return self._origin + offset + bisect_left(self._astral_offsets, offset)
