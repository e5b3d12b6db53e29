"""Applies a new text to paragraphs, as pieces that are kept, deleted and inserted."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, cycle, pairwise

from assistant.text.alignment import MARK
from assistant.text.documents.word import formatting
from assistant.text.documents.word.changes import Edit, find_edits
from assistant.text.documents.word.deleting import (
    all_anchors,
    blank_lines,
    deleted_anchors,
    typed_over,
)
from assistant.text.documents.word.emphasis import FormatSources, find_format_sources
from assistant.text.documents.word.pieces import Kind, Paragraph, Piece, State
from assistant.text.documents.word.stretch import Stretch, closes, opens


def revise(
    paragraphs: Sequence[Paragraph],
    text: str,
    *,
    keep_anchors: bool,
    reworded: Collection[str] | None = None,
) -> list[Piece]:
    """Every old piece in its order, with the new ones among them. `text` may hold `MARK`s.

    Unless told to `keep_anchors`, deleted text takes its pictures, notes and comments with it.
    `reworded` is as in `Document.encode`.
    """
    return _Revision(Stretch(paragraphs), text, keep_anchors, reworded).pieces()


class _Revision:
    def __init__(
        self, stretch: Stretch, text: str, keep_anchors: bool, reworded: Collection[str] | None
    ) -> None:
        self._old = stretch
        self._anchors = {at: list(anchors) for at, anchors in stretch.anchors.items()}
        closing = {at for at, anchors in self._anchors.items() if any(map(closes, anchors))}
        self._edits = list(find_edits(stretch.text, text, stretch.phrases(), closing))
        self._pieces: list[Piece] = []
        self._at = 0

        deleted = {at for edit in self._edits for at in range(edit.start, edit.end)}
        self._dropped = blank_lines(stretch, deleted)
        if not keep_anchors:
            self._dropped |= deleted_anchors(stretch, self._edits) if text else all_anchors(stretch)
            if reworded is not None:
                self._dropped |= typed_over(stretch, self._edits, reworded)
        moves = [t for edit in self._edits for t in edit.tokens if isinstance(t, range)]
        self._emptied = {
            unit
            for unit, span in stretch.units.items()
            if unit.is_whole and deleted.issuperset(span)
        }
        # A link may be retyped, but Word would overwrite what was typed into a field.
        self._gone = {unit for unit in self._emptied if unit.kind is Kind.FIELD}
        self._gone.update(unit for move in moves if (unit := stretch.owners[move.start].unit))
        self._emptied |= {unit for unit in self._gone if unit.is_whole}

    def pieces(self) -> list[Piece]:
        for edit, sources in zip(
            self._edits, find_format_sources(self._old, self._edits), strict=True
        ):
            self._take(edit.start, State.KEPT)
            if edit.start == edit.end:
                self._add(edit, sources)
            else:
                self._replace(edit, sources)
        self._take(len(self._old.owners), State.KEPT)
        return self._pieces

    def _take(self, end: int, state: State) -> None:
        while self._at < end:
            self._take_anchors(None)
            owner, stop = self._old.owners[self._at], min(end, self._old.ends[self._at])
            text = owner.text if owner.text == MARK else self._old.text[self._at : stop]
            self._pieces.append(owner._replace(text=text, state=state))
            self._at = stop

    def _take_anchors(self, count: int | None) -> None:
        anchors = self._anchors.get(self._at, [])
        for anchor in anchors[:count]:
            is_deleted = anchor.unit in self._emptied or anchor.element in self._dropped
            self._pieces.append(anchor._replace(state=State.DELETED) if is_deleted else anchor)
        del anchors[:count]

    def _add(self, edit: Edit, sources: FormatSources | None) -> None:
        anchors = self._anchors.get(self._at, [])
        if self._at == 0:
            # Within a heading's bookmark and after a page break, but outside any field.
            count = next((i for i, anchor in enumerate(anchors) if anchor.unit), len(anchors))
        else:
            stop = next((i for i, anchor in enumerate(anchors) if opens(anchor)), len(anchors))
            count = max((i + 1 for i in range(stop) if closes(anchors[i])), default=0)
        self._take_anchors(count)
        clings_left = not self._old.text[self._at - 1 : self._at].isspace()
        self._insert(edit.tokens, [formatting.between(self._old, self._at, clings_left)], sources)

    def _replace(self, edit: Edit, sources: FormatSources | None) -> None:
        start, first = edit.start, 0
        for end, last in self._cuts(edit):
            self._take(end, State.DELETED)
            anchors = self._anchors.get(end, [])
            # The end of a deleted field comes first, so that the new words are outside it.
            unit = self._old.owners[end - 1].unit
            own = [i + 1 for i, a in enumerate(anchors) if a.unit is unit and unit in self._emptied]
            self._take_anchors(max(own, default=0))
            holders = formatting.controls(self._old.owners[end - 1])
            models = [
                model if model.unit else model._replace(wrappers=holders)
                for model in formatting.replaced(self._old, range(start, end), self._gone)
            ]
            self._insert(edit.tokens[first:last], models, sources and sources[first:last])
            start, first = end, last

    def _cuts(self, edit: Edit) -> Iterator[tuple[int, int]]:
        """Each anchor and edge of a control, and how many of the new tokens come before it."""
        ends = list(accumulate(map(len, edit.tokens), initial=0))
        words = [i for i, t in enumerate(edit.tokens) if isinstance(t, range) or not t.isspace()]
        cut = 0
        for at in range(edit.start + 1, edit.end):
            anchors = [a for a in self._anchors.get(at, ()) if a.unit not in self._emptied]
            left, right = map(formatting.controls, self._old.owners[at - 1 : at + 1])
            if anchors or left != right:
                share = ends[-1] * (at - edit.start) / (edit.end - edit.start)
                is_opening = opens(anchors[0]) if anchors else len(right) > len(left)
                places = words if is_opening else [index + 1 for index in words]
                cut = max(cut, min(((abs(ends[i] - share), i) for i in places), default=(0, 0))[1])
                yield at, cut
        yield edit.end, len(edit.tokens)

    def _insert(
        self, tokens: Sequence[str | range], models: Sequence[Piece], sources: FormatSources | None
    ) -> None:
        ends = list(accumulate(map(len, tokens), initial=0))
        chosen = [models[len(models) * (a + b) // (2 * ends[-1])] for a, b in pairwise(ends)]
        for index, token in enumerate(tokens):
            if isinstance(token, range):
                self._pieces += self._copy(token)
            elif token == MARK:
                end = self._old.text.find(MARK, self._at)  # or -1, which is the final mark
                self._pieces.append(self._old.owners[end]._replace(state=State.INSERTED))
            elif sources and formatting.is_free(chosen[index]):
                self._pieces += [
                    formatting.formatted(character, chosen[index]._replace(run=source.run))
                    for character, source in zip(token, cycle(sources[index]))
                ]
            else:
                model = chosen[index]
                if token.isspace():
                    model = formatting.plainest([model, *chosen[max(index - 1, 0) : index + 2]])
                self._pieces.append(formatting.formatted(token, model))

    def _copy(self, phrase: range) -> Iterator[Piece]:
        """A moved phrase, with the marks of its field if it is one."""
        unit = self._old.owners[phrase.start].unit
        span = self._old.units[unit] if unit else phrase
        for at in range(span.start, span.stop + 1):
            anchors = self._old.anchors.get(at, [])
            pieces = [
                anchor for anchor in anchors if unit and unit.is_whole and anchor.unit is unit
            ]
            if at in phrase:
                pieces.append(self._old.owners[at]._replace(text=self._old.text[at]))
            for piece in pieces:
                yield formatting.formatted(piece.text, piece)._replace(element=piece.element)
