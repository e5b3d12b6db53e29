"""Builds the XML of paragraphs from their pieces."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import groupby

from lxml import etree

from assistant.text.documents.word.names import (
    BOOKMARKS,
    CONTROL,
    CONTROL_CONTENT,
    DEL,
    INS,
    P_PR,
    R_PR,
    WRAPPER_PROPERTIES,
    XML_SPACE,
    Element,
    P,
    R,
    T,
    W,
)
from assistant.text.documents.word.pieces import Piece, State
from assistant.text.documents.word.revisions import Revisions, as_deleted, unrevised
from assistant.text.outline import OBJECT

_ELEMENTS = {"\t": W + "tab", "\n": W + "br"}


class Writer:
    """`drafts` holds the pieces that will be written, by which it knows the controls that move."""

    def __init__(self, revisions: Revisions, drafts: Iterable[Sequence[Piece]]) -> None:
        self._revisions = revisions
        inserted = (piece for draft in drafts for piece in draft if piece.state is State.INSERTED)
        self._refilled = {wrapper for piece in inserted for wrapper in piece.wrappers}
        self._opened: set[Element] = set()

    def rewrite(self, pieces: Iterable[Piece]) -> None:
        """Each paragraph's pieces end with its mark, and the last mark is an old one."""
        waiting: list[Element] = []
        content: list[Piece] = []
        for piece in pieces:
            if piece.tag != P or piece.element is None:
                content.append(piece)
                continue
            if piece.state is State.INSERTED:
                waiting.append(self._revisions.paragraph(piece.element))
                self.fill(waiting[-1], content)
            else:
                for paragraph in waiting:
                    piece.element.addprevious(paragraph)
                waiting = []
                self.fill(piece.element, content)
                if piece.state is State.DELETED:
                    self._revisions.delete_mark(piece.element)
            content = []

    def fill(self, paragraph: Element, pieces: Sequence[Piece]) -> None:
        for child in [child for child in paragraph if child.tag != P_PR]:
            paragraph.remove(child)
        self._wrap(paragraph, pieces, 0)

    def _wrap(self, parent: Element, pieces: Iterable[Piece], depth: int) -> None:
        for wrappers, inside in groupby(pieces, lambda piece: piece.wrappers[depth : depth + 1]):
            if wrappers:
                held = list(inside)
                revision = self._revision_of(wrappers[0], held)
                shell = self._shell(parent, wrappers[0], is_copy=revision == INS)
                self._wrap(shell, held, depth + 1)
                if revision:
                    self._revisions.mark_control(shell, revision)
                continue
            for state, alike in groupby(inside, lambda piece: piece.state):
                holder = parent
                if state is not State.KEPT:
                    holder = self._revisions.new(INS if state is State.INSERTED else DEL)
                    parent.append(holder)
                for (run, is_bare), members in groupby(alike, _run_of):
                    _fill_run(holder if is_bare else _run(holder, run, state), members, state)

    def _revision_of(self, wrapper: Element, held: Sequence[Piece]) -> str | None:
        """A control comes with its pasted text, and leaves the place where that was cut."""
        if wrapper.tag != CONTROL or wrapper.find(CONTROL_CONTENT) is None:
            return None
        states = {piece.state for piece in held if piece.tag not in BOOKMARKS}
        if states == {State.INSERTED}:
            return INS
        return DEL if states == {State.DELETED} and wrapper in self._refilled else None

    def _shell(self, parent: Element, wrapper: Element, *, is_copy: bool) -> Element:
        shell = etree.SubElement(parent, wrapper.tag, wrapper.attrib)
        shell.extend(deepcopy(child) for child in wrapper if child.tag in WRAPPER_PROPERTIES)
        if is_copy or wrapper in self._opened:  # No two content controls can share an id.
            etree.strip_elements(shell, W + "id")
        else:
            self._opened.add(wrapper)
        return shell


def _run_of(piece: Piece) -> tuple[Element | None, bool]:
    """Its old run, and whether it stands outside any run."""
    return piece.run, piece.run is None and piece.element is not None


def _run(parent: Element, model: Element | None, state: State) -> Element:
    is_new = state is State.INSERTED
    run = etree.SubElement(parent, R, {} if model is None or is_new else model.attrib)
    if model is not None and (properties := model.find(R_PR)) is not None:
        run.append(unrevised(properties) if is_new else deepcopy(properties))
    return run


def _fill_run(run: Element, pieces: Iterable[Piece], state: State) -> None:
    for is_text, alike in groupby(pieces, lambda p: p.element is None and p.text not in _ELEMENTS):
        if is_text:
            # A pasted stand-in whose equation is not in this file stands for nothing.
            text = "".join(p.text for p in alike if state is not State.INSERTED or p.text != OBJECT)
            children = [run.makeelement(T, {XML_SPACE: "preserve"})]
            children[0].text = text
        else:
            children = [_element(run, piece) for piece in alike]
        for child in children:
            run.append(child)
            if state is State.DELETED:
                as_deleted(child)


def _element(run: Element, piece: Piece) -> Element:
    if piece.element is None:
        return run.makeelement(_ELEMENTS[piece.text])
    return piece.element if piece.state is State.KEPT else deepcopy(piece.element)
