"""Which segments a selection or a caret asks to have rewritten."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class _Placed(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


_Segment = TypeVar("_Segment", bound=_Placed)


def segments_within(
    segments: Sequence[_Segment], text: str, within: tuple[int, int] | None
) -> list[_Segment]:
    """Those that a range of `text` overlaps, whole. An empty range is a caret, and gives the
    segment that holds it, or else the nearest on its line."""
    if within is None:
        return list(segments)
    start, end = within
    if start < end:
        return [segment for segment in segments if segment.start < end and start < segment.end]
    line_start = text.rfind("\n", 0, start) + 1
    line_end = len(text) if (found := text.find("\n", start)) < 0 else found
    on_line = [each for each in segments if each.start <= line_end and line_start <= each.end]
    return sorted(on_line, key=lambda each: max(each.start - start, start - each.end, 0))[:1]
