"""Moves the paragraphs that were cut and pasted whole, with all that they hold."""

from collections import defaultdict, deque
from collections.abc import Sequence

from assistant.text.documents.word.names import Element
from assistant.text.documents.word.pieces import Paragraph
from assistant.text.documents.word.revisions import ends_section
from assistant.text.outline import Entry, pair_paragraphs


def move_paragraphs(body: Element, old: Sequence[Paragraph], new: Sequence[str]) -> bool:
    """Whether any was moved. Only those directly in the body are."""
    paired = pair_paragraphs([Entry(paragraph.text, paragraph.role) for paragraph in old], new)
    staying = {i for i, j in paired if old[i].text == new[j]}
    sources = {j: old[i] for i, j in paired}
    loose: dict[str, deque[Paragraph]] = defaultdict(deque)
    for index, paragraph in enumerate(old):
        is_free = paragraph.element.getparent() is body and not ends_section(paragraph.element)
        if is_free and index not in staying:
            loose[paragraph.text].append(paragraph)

    moving: dict[int, Element] = {}
    for index, text in enumerate(new):
        source = sources.get(index)
        # A rewrite can make one short paragraph the twin of another, and moves nothing.
        is_twin = source is not None and (source.text == text or len(text.split()) < 4)
        is_nested = source is not None and source.element.getparent() is not body
        if loose[text] and not (is_twin or is_nested):
            moving[index] = loose[text].popleft().element

    moved = set(moving.values())
    above: Element | None = None
    for index in range(len(new)):
        if index in moving:
            if above is None:
                body.insert(0, moving[index])
            else:
                above.addnext(moving[index])
            above = moving[index]
        elif index in sources and (element := sources[index].element) not in moved:
            above = next(e for e in (element, *element.iterancestors()) if e.getparent() is body)
    return bool(moving)
