"""Carries an edited text into a Word file's tree, paragraph by paragraph."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from assistant.text.alignment import Group, groups
from assistant.text.documents.word import formatting
from assistant.text.documents.word.names import P_PR, SECTION, Element, P, W, tags
from assistant.text.documents.word.pieces import MARK, Paragraph, Piece, State
from assistant.text.documents.word.revising import revise
from assistant.text.documents.word.revisions import Revisions, ends_section, joinable, sibling
from assistant.text.documents.word.writing import Writer
from assistant.text.outline import OBJECT, SPLIT_SHARE, Entry, Role, pair_paragraphs

_TOKEN = re.compile(rf"[^\n\t{OBJECT}]+|.", re.DOTALL)
# The text does not show these, so deleting it cannot be meant to delete or to move them.
_VISIBLE = tags("br drawing pict object footnoteReference endnoteReference")


def apply_text(
    body: Element, paragraphs: Sequence[Paragraph], new: Sequence[str], revisions: Revisions
) -> None:
    _Editor(body, paragraphs or [_blank(body)], new, revisions).apply()


class _Editor:
    def __init__(
        self, body: Element, old: Sequence[Paragraph], new: Sequence[str], revisions: Revisions
    ) -> None:
        self._body, self._old, self._new, self._revisions = body, old, new, revisions
        self._writer = Writer(revisions)

    def apply(self) -> None:
        old, new = self._old, self._new
        texts = [paragraph.text for paragraph in old]
        paired = pair_paragraphs([Entry(p.text, p.role) for p in old], new)
        changed = [
            group
            for group in groups(texts, new, paired, SPLIT_SHARE, self._can_join)
            if [texts[i] for i in group.old] != [new[j] for j in group.new]
        ]
        drafts = [self._drafts(group) for group in changed]
        _carry(OBJECT, [draft for each in drafts for draft in each])
        emptied = []
        for group, each in zip(changed, drafts, strict=True):
            if not group.old:
                self._add(group.old.start, each)
                continue
            _carry("\n", each)
            _carry("\t", each)
            for draft in each:
                self._writer.rewrite(draft)
            if not group.new:
                emptied += [old[index].element for index in group.old]
            elif len(group.old) > len(group.new) == 1:
                self._revisions.reformat(old[group.old[-1]].element, old[group.old[0]].element)
        self._remove([element for element in emptied if not _shows_more(element)])

    def _can_join(self, index: int) -> bool:
        return joinable(self._old[index].element) is self._old[index + 1].element

    def _drafts(self, group: Group) -> list[list[Piece]]:
        old, new = [self._old[i] for i in group.old], [self._new[j] for j in group.new]
        if old and new:
            return [revise(old, MARK.join(new))]
        if old:
            return [[_without_break(piece) for piece in revise([each], "")] for each in old]
        model = self._model(group.old.start)
        base = formatting.base(model.pieces if model else [])._replace(wrappers=())
        return [[formatting.formatted(token, base) for token in _TOKEN.findall(t)] for t in new]

    def _neighbours(self, at: int) -> tuple[Paragraph | None, Paragraph | None]:
        return self._old[at - 1] if at else None, self._old[at] if at < len(self._old) else None

    def _model(self, at: int) -> Paragraph | None:
        """The paragraph whose format is taken by those added before the one at `at`."""
        above, below = self._neighbours(at)
        if above and above.role in (Role.BODY, Role.ITEM):
            return above
        if above and below and above.role is below.role is Role.CELL:
            return above
        return below if below and below.role in (Role.BODY, Role.ITEM) else None

    def _add(self, at: int, drafts: list[list[Piece]]) -> None:
        above, below = self._neighbours(at)
        model = paragraph.element if (paragraph := self._model(at)) else None
        added = [self._revisions.paragraph(model) for _ in drafts]
        for element, draft in zip(added, drafts, strict=True):
            self._writer.fill(element, draft)
        if not above:
            following = self._old[0].element
        elif above.role is Role.CELL and not (below and below.role is Role.CELL):
            table = list(above.element.iterancestors(W + "tbl"))[-1]
            following = sibling(table) if below is None else below.element
        else:
            following = joinable(above.element)
        if following is not None:
            for element in added:
                following.addprevious(element)
        elif above:
            self._append(above.element, added, model)

    def _append(self, last: Element, added: list[Element], model: Element | None) -> None:
        """The last mark of a cell or a section cannot be rejected, so the old one stays last."""
        inserted, old = self._revisions.paragraph(last).find(P_PR), last.find(P_PR)
        added[-1].remove(added[-1].find(P_PR))
        if old is not None:
            added[-1].insert(0, old)
        last.insert(0, inserted)
        self._revisions.reformat(added[-1], model)
        for element in reversed(added):
            last.addnext(element)

    def _remove(self, emptied: Sequence[Element]) -> None:
        gone = set(emptied)
        for element in emptied:
            if joinable(element) is not None:
                self._revisions.delete_mark(element)
                continue
            # The last mark of a cell cannot go, so the paragraph above gives up its own for it.
            above = sibling(element, preceding=True)
            while above in gone and not ends_section(above):
                above = sibling(above, preceding=True)
            if above is not None and not (ends_section(above) or ends_section(element)):
                self._revisions.delete_mark(above)
                self._revisions.reformat(element, above)


def _blank(body: Element) -> Paragraph:
    """A paragraph to type into, in a file that has no text."""
    paragraph = body.makeelement(P)
    last = next(iter(body.findall(P)[-1:]), None)
    if last is not None and all(child.tag == P_PR for child in last):
        paragraph = last
    elif (section := body.find(SECTION)) is not None:
        section.addprevious(paragraph)
    else:
        body.append(paragraph)
    return Paragraph(paragraph, Role.BODY, [])


def _shows_more(paragraph: Element) -> bool:
    return any(next(n.iterancestors(W + "del"), None) is None for n in paragraph.iter(*_VISIBLE))


def _without_break(piece: Piece) -> Piece:
    """Blank lines go with their paragraph, and page breaks stay."""
    element = piece.element
    if element is None or element.tag != W + "br" or element.get(W + "type") in ("page", "column"):
        return piece
    return piece._replace(state=State.DELETED)


def _carry(character: str, drafts: Iterable[list[Piece]]) -> None:
    """An inserted character stands for the element of a deleted one: a page break, an equation."""
    found = [(d, i) for d in drafts for i, piece in enumerate(d) if piece.text == character]
    inserted = [(d, i) for d, i in found if d[i].state is State.INSERTED]
    copied = {None, *(d[i].element for d, i in inserted)}
    spare = deque(d[i] for d, i in found if d[i].state is State.DELETED)
    spare = deque(piece for piece in spare if piece.element not in copied)
    for draft, index in inserted:
        if spare and draft[index].element is None:
            old = spare.popleft()
            draft[index] = draft[index]._replace(element=old.element, run=old.run)
