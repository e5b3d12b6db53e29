"""Keeps the latest sentences' results in memory, so that none is written twice."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace

from assistant.results import SegmentResult
from assistant.text.segments.segment import Segment

_SENTENCES = 2000


class SentenceCache:
    """`setting` holds all that a result depends on, other than the sentence."""

    def __init__(self, size: int = _SENTENCES) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, SegmentResult] = OrderedDict()

    def find(self, segment: Segment, setting: Hashable) -> SegmentResult | None:
        key = _key(segment, setting)
        if key not in self._results:
            return None
        self._results.move_to_end(key)
        return replace(self._results[key], start=segment.start, end=segment.end)

    def keep(self, segment: Segment, setting: Hashable, result: SegmentResult) -> None:
        self._results[_key(segment, setting)] = result
        if len(self._results) > self._size:
            self._results.popitem(last=False)


def _key(segment: Segment, setting: Hashable) -> Hashable:
    return replace(segment, start=0, end=0), setting
