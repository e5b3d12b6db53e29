"""The text as it was sent to a worker, and where its sentences have moved since."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from ui.writing.positions import Positions
from ui.writing.spans import Edit, Span
from ui.writing.track import Track


class _Region(NamedTuple):
    """A stretch of the snapshot that has been replaced."""

    start: int
    end: int
    opens_line: bool


class Snapshot:
    def __init__(self, text: str) -> None:
        self.text = text
        self._positions = Positions(text)
        self._regions: Track[_Region] = Track()

    def follow(self, edit: Edit) -> None:
        regions = self._regions
        touched = regions.touching(edit.start, edit.end)
        start, end = edit.start, edit.end
        if touched:
            start = min(start, regions.place(touched[0])[0])
            end = max(end, regions.place(touched[-1])[1])
        region = _Region(
            start - self._shift_before(touched.start),
            end - self._shift_before(touched.stop),
            edit.opens_line if start == edit.start else regions.items[touched[0]].opens_line,
        )
        is_undone = start == end + edit.shift and region.start == region.end
        regions.splice(
            touched, [] if is_undone else [(start, end + edit.shift, region)], edit.shift
        )

    def locate(self, start: int, end: int, *, unfinished: bool = False) -> Span | None:
        """Where `text[start:end]` is now, or None if it has been edited."""
        regions = self._regions
        span = Span(self._positions.of(start), self._positions.of(end), unfinished)
        index = bisect_right(regions.items, span.start, key=attrgetter("end"))
        if index < len(regions.items):
            region, (first, last) = regions.items[index], regions.place(index)
            if not span.after(Edit(region.start, region.end, last - first, region.opens_line)):
                return None
        shift = self._shift_before(index)
        return Span(span.start + shift, span.end + shift, unfinished)

    def offset_at(self, position: int) -> int:
        """The offset in `text` of a position in the editor. New text has that of its start."""
        touched = self._regions.touching(position, position)
        if touched:
            return self._positions.offset_at(self._regions.items[touched[0]].start)
        return self._positions.offset_at(position - self._shift_before(touched.start))

    def _shift_before(self, index: int) -> int:
        """How far the regions before this one have moved the text that follows them."""
        if index == 0:
            return 0
        return self._regions.place(index - 1)[1] - self._regions.items[index - 1].end
