"""Items that move with the text, at a cost that does not grow with their number."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Generic, TypeVar

_Item = TypeVar("_Item")


class Track(Generic[_Item]):
    """In order and not overlapping.

    The items after the latest edit share one shift, which they are owed and not given. Typing
    adds to that number. Only a jump to another place visits the items that lie between.
    """

    def __init__(self) -> None:
        self.items: list[_Item] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._owed_from = 0
        self._owed = 0

    def copy(self) -> "Track[_Item]":
        twin: Track[_Item] = Track()
        for index, item in enumerate(self.items):
            twin.append(*self.place(index), item)
        return twin

    def place(self, index: int) -> tuple[int, int]:
        owed = self._owed if index >= self._owed_from else 0
        return self._starts[index] + owed, self._ends[index] + owed

    def append(self, start: int, end: int, item: _Item) -> None:
        self.items.append(item)
        self._starts.append(start - self._owed)
        self._ends.append(end - self._owed)

    def touching(self, start: int, end: int) -> range:
        """The indices of the items that overlap the range or border on it."""
        split = self._owed_from
        first = bisect_left(self._ends, start, 0, split)
        if first == split:
            first = bisect_left(self._ends, start - self._owed, split)
        stop = bisect_right(self._starts, end, 0, split)
        if stop == split:
            stop = bisect_right(self._starts, end - self._owed, split)
        return range(first, stop)

    def splice(self, old: range, new: Sequence[tuple[int, int, _Item]], shift: int) -> None:
        """Put `new` in place of the items at `old`, and move all later ones by `shift`."""
        low, high = sorted((self._owed_from, old.stop))
        paid = self._owed if old.stop > self._owed_from else -self._owed
        for places in (self._starts, self._ends):
            places[low:high] = [place + paid for place in places[low:high]]
        self._starts[old.start : old.stop] = [entry[0] for entry in new]
        self._ends[old.start : old.stop] = [entry[1] for entry in new]
        self.items[old.start : old.stop] = [entry[2] for entry in new]
        self._owed_from = old.start + len(new)
        self._owed += shift
