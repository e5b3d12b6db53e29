"""Carries an edited text into the tree of a body, a text box or a note, paragraph by paragraph."""

import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from operator import is_not

from assistant.text.alignment import MARK, Group, groups
from assistant.text.documents.word import formatting, names
from assistant.text.documents.word.moving import outermost
from assistant.text.documents.word.names import (
    DEL,
    ID,
    P_PR,
    ROW,
    SECTION,
    TABLE,
    Element,
    P,
    W,
    holds_text,
)
from assistant.text.documents.word.pasting import Pasting, Transfers
from assistant.text.documents.word.pieces import Paragraph, Piece, State
from assistant.text.documents.word.revising import revise
from assistant.text.documents.word.revisions import Revisions, ends_section, joinable, sibling
from assistant.text.documents.word.writing import Writer
from assistant.text.outline import OBJECT, SPLIT_SHARE, Entry, Role, group_paragraphs

_TOKEN = re.compile(rf"[^\n\t{OBJECT}]+|.", re.DOTALL)
_INITIAL = re.compile(r"[^\w\s]*\w[\u0300-\u036f]*|")  # with any quotation mark before it
# A paragraph that still holds one of these is not empty, though it has no text.
_VISIBLE = names.PICTURES | names.NOTE_REFERENCES | {names.BREAK}

# The tag and the id of a reference to a footnote or an endnote.
NoteKey = tuple[object, object]


def apply_text(
    container: Element,
    paragraphs: Sequence[Paragraph],
    new: Sequence[str],
    revisions: Revisions,
    deleted_notes: Collection[NoteKey],
    transfers: Transfers,
    reworded: Collection[str] | None,
) -> None:
    """Record as `revisions` what turns `paragraphs` into `new`."""
    old = [_without_notes(paragraph, deleted_notes) for paragraph in paragraphs]
    initials = _initials(old, new)
    while True:
        rest = list(new)
        for index, initial in initials.values():
            rest[index] = new[index].removeprefix(initial)
        pasting = Pasting(old or [_blank(container)], rest, transfers)
        editor = _Editor(container, pasting, revisions, reworded)
        # Without its first letter, a text may be paired with another paragraph than its drop cap's.
        openings = _openings(editor.groups)
        fitting = {i: each for i, each in initials.items() if openings.get(i) == each[0]}
        if fitting == initials:
            editor.apply({i: initial for i, (_, initial) in initials.items()})
            return
        initials = fitting


def add_empty_paragraphs(
    paragraphs: Sequence[Paragraph], counts: Mapping[int, int], revisions: Revisions
) -> None:
    """Put `counts[i]` of them before paragraph i, unless that is between two cells."""
    for index, below in enumerate(paragraphs):
        above = paragraphs[index - 1] if index else None
        if not counts.get(index):
            continue
        model = above.element if above and above.role is Role.BODY else None
        added = [revisions.paragraph(model) for _ in range(counts[index])]
        is_in_same_place = above and above.element.getparent() is below.element.getparent()
        if is_in_same_place or below.role is not Role.CELL:
            for element in added:
                below.elements[0].addprevious(element)
        elif above and above.role is not Role.CELL:
            revisions.append(above.element, added, model)


class _Editor:
    def __init__(
        self,
        container: Element,
        pasting: Pasting,
        revisions: Revisions,
        reworded: Collection[str] | None,
    ) -> None:
        self._container, self._pasting, self._revisions = container, pasting, revisions
        self._reworded = reworded
        self._old, self._new = pasting.old, pasting.new
        self._texts = [paragraph.text for paragraph in self._old]
        self.groups = groups(self._texts, self._new, pasting.pairs(), SPLIT_SHARE, self._can_join)

    def apply(self, initials: Mapping[int, str]) -> None:
        """`initials` gives the new text of each old paragraph's drop cap, unless that goes."""
        old, new, texts = self._old, self._new, self._texts
        changed = [
            group
            for group in self.groups
            if not group.is_same(texts, new)
            or any(j in self._pasting.arrivals for j in group.new)
            or any(piece.state is State.DELETED for i in group.old for piece in old[i].pieces)
        ]
        drafts = [self._drafts(group) for group in changed]
        _carry(OBJECT, [draft for each in drafts for draft in each])
        self._keep_wider_comments([draft for each in drafts for draft in each])
        writer = Writer(self._revisions, (draft for each in drafts for draft in each))
        emptied = [index for group in changed if not group.new for index in group.old]
        deleted = [index for index in emptied if index not in self._pasting.sources]
        between = [block for block in self._between(deleted) if _is_spare(block)]
        for group, each in zip(changed, drafts, strict=True):
            if not group.old:
                self._add(group, each, writer)
                continue
            _carry("\n", each)
            _carry("\t", each)
            for draft in each:
                writer.rewrite(_without_stray_breaks(draft))
            if len(group.old) > len(group.new) == 1:
                self._revisions.reformat(old[group.old[-1]].element, old[group.old[0]].element)
        # A row that text was cut from may still hold a comment on that text.
        cut_from = _rows_around(old[index] for index in self._pasting.sources)
        rows = (row for row in _rows_around(old[i] for i in deleted) if row not in cut_from)
        for block in (*between, *_without_text(rows)):
            self._revisions.mark_whole(block, DEL)
        gone = [old[index].element for index in emptied if not _shows_more(old[index].element)]
        gone += (block for block in between if block.tag == P)
        for index, paragraph in enumerate(old):
            if (cap := paragraph.drop_cap) and cap.text != (initial := initials.get(index, "")):
                writer.rewrite(revise([cap], initial, keep_anchors=True))
                gone += [] if initial else [cap.element]
        self._remove(gone)

    def _can_join(self, index: int) -> bool:
        return joinable(self._old[index].element) is self._old[index + 1].elements[0]

    def _drafts(self, group: Group) -> list[list[Piece]]:
        old, new = [self._old[i] for i in group.old], [self._new[j] for j in group.new]
        # What a cut leaves behind was not deleted by the user.
        sources, pasted = self._pasting.sources, self._pasting.pasted
        if old and new:
            keep_anchors = not sources.isdisjoint(group.old)
            draft = revise(old, MARK.join(new), keep_anchors=keep_anchors, reworded=self._reworded)
            return [pasted(draft, group.new)]
        if old:
            drafts = (revise([self._old[i]], "", keep_anchors=i in sources) for i in group.old)
            return [[_without_break(piece) for piece in draft] for draft in drafts]
        model = self._model(group.old.start)
        base = formatting.base(model.pieces if model else [])._replace(wrappers=())
        typed = ([formatting.formatted(token, base) for token in _TOKEN.findall(t)] for t in new)
        return [pasted(draft, [j]) for j, draft in zip(group.new, typed, strict=True)]

    def _keep_wider_comments(self, drafts: Sequence[list[Piece]]) -> None:
        """A comment goes only with all of the text that it is on."""

        def marks(pieces: Iterable[Piece]) -> Counter[object]:
            return Counter(_comment(piece) for piece in pieces if piece.tag in names.COMMENT_MARKS)

        deleted = marks(p for draft in drafts for p in draft if p.state is State.DELETED)
        if not deleted:
            return
        wider = marks(piece for paragraph in self._old for piece in paragraph.pieces) - deleted
        for draft in drafts:
            for index, piece in enumerate(draft):
                if piece.tag in names.COMMENT_MARKS and _comment(piece) in wider:
                    draft[index] = piece._replace(state=State.KEPT)

    def _between(self, deleted: Sequence[int]) -> Iterator[Element]:
        """The pictures and blank lines that lie between two deleted paragraphs."""
        for above, below in pairwise(deleted):
            first, last = self._old[above].element, self._old[below].elements[0]
            if first.getparent() is not last.getparent():
                first, last = outermost(first, self._container), outermost(last, self._container)
            if below == above + 1 and first is not last:
                yield from takewhile(partial(is_not, last), first.itersiblings())

    def _neighbours(self, at: int) -> tuple[Paragraph | None, Paragraph | None]:
        return self._old[at - 1] if at else None, self._old[at] if at < len(self._old) else None

    def _model(self, at: int) -> Paragraph | None:
        """The paragraph whose format is taken by those added before the one at `at`."""
        above, below = self._neighbours(at)
        if above and _is_plain(above):
            return above
        if above and below and above.role is below.role is Role.CELL:
            return above
        return below if below and _is_plain(below) else None

    def _add(self, group: Group, drafts: list[list[Piece]], writer: Writer) -> None:
        above, below = self._neighbours(group.old.start)
        usual = paragraph.element if (paragraph := self._model(group.old.start)) else None
        models = [self._pasting.formats.get(index, usual) for index in group.new]
        added = [self._revisions.paragraph(model) for model in models]
        for element, draft in zip(added, drafts, strict=True):
            writer.fill(element, draft)
        if not above:
            following = self._old[0].elements[0]
        elif above.role is Role.CELL and not (below and below.role is Role.CELL):
            inside = takewhile(partial(is_not, self._container), above.element.iterancestors())
            table = [each for each in inside if each.tag == TABLE][-1]
            following = sibling(table) if below is None else below.elements[0]
        else:
            following = joinable(above.element)
        if following is not None:
            for element in added:
                following.addprevious(element)
        elif above:
            self._revisions.append(above.element, added, models[-1])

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


def _is_plain(paragraph: Paragraph) -> bool:
    return paragraph.role in (Role.BODY, Role.ITEM) and not paragraph.is_quotation


def _comment(mark: Piece) -> object:
    return None if mark.element is None else mark.element.get(ID)


def _without_notes(paragraph: Paragraph, notes: Collection[NoteKey]) -> Paragraph:
    if not notes:
        return paragraph
    pieces = [
        piece._replace(state=State.DELETED)
        if piece.element is not None and (piece.tag, piece.element.get(ID)) in notes
        else piece
        for piece in paragraph.pieces
    ]
    return replace(paragraph, pieces=pieces)


def _initials(old: Sequence[Paragraph], new: Sequence[str]) -> dict[int, tuple[int, str]]:
    """For an old paragraph with a drop cap, the new one that it becomes and that one's initial."""
    if not any(paragraph.drop_cap for paragraph in old):
        return {}
    outline = [Entry(paragraph.whole_text, paragraph.role) for paragraph in old]
    initials = {}
    for i, j in _openings(group_paragraphs(outline, new)).items():
        if cap := old[i].drop_cap:
            initial = cap.text if new[j].startswith(cap.text) else _INITIAL.findall(new[j])[0]
            rest = new[j].removeprefix(initial)
            if initial and rest.strip() and not rest.startswith("\n"):
                initials[i] = j, initial
    return initials


def _openings(grouped: Iterable[Group]) -> dict[int, int]:
    return {group.old[0]: group.new[0] for group in grouped if group.old and group.new}


def _shows_more(paragraph: Element) -> bool:
    return not all(map(names.is_deleted, paragraph.iter(*_VISIBLE)))


def _is_spare(block: Element) -> bool:
    """Whether it can be deleted with no harm to a section, a field or the text of a text box."""
    is_needed = next(block.iter(SECTION, names.FIELD_MARK), None) is not None
    is_needed = is_needed or any(map(holds_text, block.iter(names.TEXT_BOX)))
    return block.tag in (P, TABLE) and not is_needed


def _rows_around(paragraphs: Iterable[Paragraph]) -> dict[Element, None]:
    """With their tables, in order and once each."""
    return {row: None for each in paragraphs for row in each.element.iterancestors(ROW, TABLE)}


def _without_text(rows: Iterable[Element]) -> Iterator[Element]:
    """The rows and tables that can go. A row cannot leave a table in which it is merged."""
    empty = {row: None for row in rows if not holds_text(row)}
    for block in empty:
        is_merged = block.tag == ROW and next(block.iter(W + "vMerge"), None) is not None
        if not (is_merged or any(each in empty for each in block.iterancestors(TABLE))):
            yield block


def _without_break(piece: Piece) -> Piece:
    """Blank lines go with their paragraph, and page breaks stay."""
    return piece._replace(state=State.DELETED) if names.is_line_break(piece.element) else piece


def _without_stray_breaks(draft: list[Piece]) -> list[Piece]:
    """A line break that the text did not show must not come to lie between two words."""
    above, hidden = MARK, list[int]()
    for index, piece in enumerate(draft):
        if piece.shown:
            if {above, piece.shown}.isdisjoint(("\n", MARK)):
                for at in hidden:
                    draft[at] = _without_break(draft[at])
            above, hidden = piece.shown, []
        elif not (piece.text or piece.is_hidden):
            hidden.append(index)
    return draft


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
