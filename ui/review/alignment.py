"""The original and the result, tied together sentence by sentence.

Outside the sentences the two texts are always the same, so Replace never loses a word of either.
Positions are the editors'.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ui.review.sentence import Sentence, Status
from ui.writing.editor import Editor
from ui.writing.positions import length
from ui.writing.spans import Edit, Span
from ui.writing.track import Track


class Placed(NamedTuple):
    """A sentence, and where its source is in the original."""

    start: int
    end: int
    sentence: Sentence


class Alignment:
    def __init__(self, original: Editor, result: Editor) -> None:
        self.original = original
        self.result = result
        self.current: int | None = None  # the sentence whose candidates are shown
        self.counts: Counter[Status] = Counter()
        self.changed = 0  # how many sentences differ from their sources
        self.is_writing = False  # an edit of the result is not the user's
        self._sources: Track[Sentence] = Track()
        self._results: Track[Sentence] = Track()

    @property
    def sentences(self) -> Sequence[Sentence]:
        return self._sources.items

    def source_span(self, index: int) -> Span:
        return Span(*self._sources.place(index))

    def result_span(self, index: int) -> Span:
        return Span(*self._results.place(index))

    def placed(self, indices: range) -> list[Placed]:
        return [Placed(*self._sources.place(i), self.sentences[i]) for i in indices]

    def in_original(self, start: int, end: int) -> range:
        """The sentences that overlap this stretch of the original, or border on it."""
        return self._sources.touching(start, end)

    def in_result(self, start: int, end: int) -> range:
        return self._results.touching(start, end)

    def overlapping(self, start: int, end: int, *, in_result: bool = False) -> range:
        """Without those that only border on it. If none does, the place for a new sentence."""
        track = self._results if in_result else self._sources
        near = track.touching(start, end)
        first = near.start + sum(track.place(i)[1] <= start for i in near)
        stop = near.stop - sum(track.place(i)[0] >= end for i in near)
        return range(first, max(first, stop))

    def to_result(self, position: int) -> int:
        return _across(self._sources, self._results, position)

    def to_original(self, position: int) -> int:
        return _across(self._results, self._sources, position)

    def offset(self, index: int) -> int:
        """How far the result is ahead of the original, just before this sentence."""
        return self.result_span(index - 1).end - self.source_span(index - 1).end if index else 0

    def rebuild(self, placed: Sequence[Placed]) -> None:
        """Write the whole result afresh, with just these sentences."""
        self._sources, self._results, self.current = Track(), Track(), None
        self.counts, self.changed = Counter(), 0
        text = self._splice(range(0), 0, self.original.document().characterCount() - 1, placed)
        with self._writing():
            self.result.load(text)

    def put(self, indices: range, start: int, end: int, placed: Sequence[Placed]) -> None:
        """Within this stretch of the original, `placed` replace the sentences at `indices`."""
        first, last = start + self.offset(indices.start), end + self.offset(indices.stop)
        text = self._splice(indices, start, end, placed)
        if text != self.result.mirror.text(first, last):
            with self._writing():
                self.result.overwrite(first, last, text)

    def adopt(self, indices: range, typed: Placed) -> None:
        """As `put`, for a sentence that the user has already typed into the result."""
        self._splice(indices, typed.start, typed.end, [typed])

    def update(self, index: int, sentence: Sentence) -> None:
        start, end, _ = self.source_span(index)
        self.put(range(index, index + 1), start, end, [Placed(start, end, sentence)])

    def follow_original(self, edits: Sequence[Edit]) -> list[Sentence]:
        """Make the edits in the result too. Gives the sentences that they cut into and removed."""
        removed, batch = [], self.result.textCursor()
        with self._writing():
            batch.beginEditBlock()
            for edit in edits:
                indices = self.overlapping(edit.start, edit.end)
                removed += [self._remove(index) for index in reversed(indices)]
                offset, place = self.offset(indices.start), range(indices.start, indices.start)
                text = self.original.mirror.text(edit.start, edit.start + edit.added)
                self.result.overwrite(edit.start + offset, edit.end + offset, text)
                for track in (self._sources, self._results):
                    track.splice(place, [], edit.shift)
            batch.endEditBlock()
        return removed

    def _remove(self, index: int) -> Sentence:
        sentence, (start, end, _) = self.sentences[index], self.result_span(index)
        self.result.overwrite(start, end, sentence.source)
        self._record(range(index, index + 1), [], [], length(sentence.source) - (end - start))
        return sentence

    def _splice(self, indices: range, start: int, end: int, placed: Sequence[Placed]) -> str:
        """Gives the result's text for the stretch."""
        read, parts, in_result = self.original.mirror.text, list[str](), []
        reached, offset = start, self.offset(indices.start)
        for first, last, sentence in placed:
            parts += read(reached, first), sentence.text
            in_result.append((first + offset, first + offset + length(sentence.text), sentence))
            reached, offset = last, in_result[-1][1] - last
        self._record(indices, placed, in_result, offset - self.offset(indices.stop))
        return "".join(parts) + read(reached, end)

    def _record(
        self,
        indices: range,
        placed: Sequence[Placed],
        in_result: Sequence[tuple[int, int, Sentence]],
        shift: int,
    ) -> None:
        for sign, group in ((-1, self.placed(indices)), (1, placed)):
            for _, _, sentence in group:
                self.counts[sentence.status] += sign
                self.changed += sign * (sentence.text != sentence.source)
        self._sources.splice(indices, placed, 0)
        self._results.splice(indices, in_result, shift)
        if self.current is not None and self.current >= indices.stop:
            self.current += len(placed) - len(indices)
        elif self.current in indices:
            self.current = indices.start if placed else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.is_writing = True
        try:
            yield
        finally:
            self.is_writing = False


def _across(source: Track[Sentence], target: Track[Sentence], position: int) -> int:
    """A position within a sentence goes as far into its counterpart, in proportion."""
    index = source.touching(position, position).stop - 1
    if index < 0:
        return position
    (start, end), (first, last) = source.place(index), target.place(index)
    if position >= end:
        return last + position - end
    return first + (position - start) * (last - first) // (end - start)
