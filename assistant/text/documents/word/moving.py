"""Moves the paragraphs, rows and tables that were cut and pasted whole, with all that they hold."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import takewhile
from operator import is_not

from lxml import etree

from assistant.text.documents.word.names import BOOKMARKS, DEL, INS, ROW, SECTION, TABLE, Element, P
from assistant.text.documents.word.pieces import Paragraph
from assistant.text.documents.word.revisions import Revisions, sibling
from assistant.text.moves import moved_units
from assistant.text.outline import Entry, group_paragraphs


def move_blocks(
    container: Element, old: Sequence[Paragraph], new: Sequence[str], tracked: Revisions | None
) -> bool:
    """Whether any was moved. When changes are `tracked`, paragraphs are left to `Pasting`."""
    outline = [Entry(paragraph.whole_text, paragraph.role) for paragraph in old]
    grouped = group_paragraphs(outline, new)
    sources = {j: i for i, j in moved_units([entry.text for entry in outline], new, grouped)}
    if not sources:
        return False
    leaving = set(sources.values())
    staying = {
        j: old[group.old[-1]].element
        for group in grouped
        if group.old and leaving.isdisjoint(group.old)
        for j in group.new
        if j not in sources
    }
    return _Mover(container, old, sources, staying, tracked).move(len(new))


def outermost(element: Element, container: Element) -> Element:
    """The child of `container` that is or holds `element`."""
    return _lineage(element, container)[-1]


class _Mover:
    """`sources` and `staying` give the old paragraph of each new one that moves or does not."""

    def __init__(
        self,
        container: Element,
        old: Sequence[Paragraph],
        sources: dict[int, int],
        staying: dict[int, Element],
        tracked: Revisions | None,
    ) -> None:
        self._container, self._old, self._tracked = container, old, tracked
        self._sources, self._staying = sources, staying
        self._held: dict[Element, list[int]] = {}
        for index, paragraph in enumerate(old):
            for block in _lineage(paragraph.element, container):
                self._held.setdefault(block, []).append(index)
        self._fixed = {outermost(element, container) for element in staying.values()}

    def move(self, count: int) -> bool:
        # All is planned first, since a move changes what lies between the other blocks.
        plan = {
            index: (block, self._with_companions(block, index)) for index, block in self._blocks()
        }
        below: list[Element | None] = [None] * (count + 1)
        for index in reversed(range(count)):
            below[index] = self._staying.get(index, below[index + 1])
        above: Element | None = None
        has_moved = False
        for index in range(count):
            above = self._staying.get(index, above)
            if index in plan and (place := self._place(plan[index][0], above, below[index])):
                above, has_moved = self._put(plan[index][1], *place), True
        return has_moved

    def _blocks(self) -> Iterator[tuple[int, Element]]:
        """The largest blocks whose paragraphs all move together, with their first new index."""
        end = 0
        for index, source in self._sources.items():
            for block in _lineage(self._old[source].element, self._container)[::-1]:
                held = enumerate(self._held[block], index)
                is_whole = index >= end and all(self._sources.get(j) == i for j, i in held)
                if is_whole and self._is_free(block):
                    end = index + len(self._held[block])
                    yield index, block

    def _is_free(self, block: Element) -> bool:
        units = (piece.unit for index in self._held[block] for piece in self._old[index].pieces)
        if next(block.iter(SECTION), None) is not None or any(u and not u.is_whole for u in units):
            return False
        is_outermost = block.getparent() is self._container
        return block.tag == ROW or (is_outermost and (block.tag == TABLE or not self._tracked))

    def _with_companions(self, block: Element, index: int) -> list[Element]:
        """With its drop cap, and the pictures between it and a block that it moves with."""
        source = self._held[block][0]
        own = self._old[source].elements if block.tag == P else [block]
        if self._tracked or block.tag == ROW or self._sources.get(index - 1) != source - 1:
            return own
        previous = outermost(self._old[source - 1].element, self._container)
        between = takewhile(partial(is_not, previous), own[0].itersiblings(preceding=True))
        return [*[each for each in between if each.find(f".//{SECTION}") is None][::-1], *own]

    def _place(
        self, block: Element, above: Element | None, below: Element | None
    ) -> tuple[Element, Element | None] | None:
        """The parent of its new place and the child that it follows, if there is such a place."""
        parent = block.getparent()
        upper, lower = (_child_holding(each, parent) for each in (above, below))
        if upper is not None:
            return None if upper is lower else (parent, upper)
        if block.tag != ROW:
            return parent, None
        if lower is None and outermost(parent, self._container) in self._fixed:
            return None
        return parent, (parent.find(ROW) if lower is None else lower).getprevious()

    def _put(self, elements: list[Element], parent: Element, after: Element | None) -> Element:
        if self._tracked:
            original, elements = elements[0], [deepcopy(elements[0])]
            etree.strip_elements(original, *BOOKMARKS)  # A bookmark's name must not occur twice.
        for element in elements:
            if after is None:
                parent.insert(0, element)
            elif after is not element:
                after.addnext(element)
            after = element
        if self._tracked:
            self._tracked.mark_whole(original, DEL)
            self._tracked.mark_whole(elements[0], INS)
        if elements[-1].tag == TABLE and sibling(elements[-1]) is None:
            # Word needs a paragraph after a table, at the end and before another table.
            elements[-1].addnext(parent.makeelement(P))
        return elements[-1]


def _lineage(element: Element, container: Element) -> list[Element]:
    return [element, *takewhile(partial(is_not, container), element.iterancestors())]


def _child_holding(element: Element | None, parent: Element) -> Element | None:
    lineage = () if element is None else (element, *element.iterancestors())
    return next((each for each in lineage if each.getparent() is parent), None)
