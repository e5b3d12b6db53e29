"""Reads paragraphs as Word shows them, with those of tables and content controls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from lxml import etree

from assistant.text.documents.word import names
from assistant.text.documents.word.names import (
    ALTERNATIVES,
    DEL,
    FALLBACK,
    FIELD_MARK,
    P_PR,
    R_PR,
    ROW_PR,
    XML_SPACE,
    Element,
    P,
    R,
    T,
    W,
    switch,
    tags,
    value,
)
from assistant.text.documents.word.pieces import Kind, Paragraph, Piece, Unit
from assistant.text.documents.word.revisions import joinable
from assistant.text.documents.word.styles import RunStyle, Styles
from assistant.text.outline import OBJECT, Role

_CONTAINERS = tags("tbl tr tc sdt sdtContent customXml")
# Passes over empty paragraphs, of which a small file can hold millions.
_FILLED = etree.XPath(
    "*[*][*[not(self::w:pPr)] or w:pPr/w:rPr[w:del or w:moveFrom or w:vanish]]",
    namespaces={"w": W[1:-1]},
)
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"} | {
    W + "noBreakHyphen": "\u2011",
    W + "sym": OBJECT,
}
# Notes that Word makes for itself, and makes again.
_TRANSIENT = tags("proofErr lastRenderedPageBreak")
_UNREAD = _TRANSIENT | names.WRAPPER_PROPERTIES | {P_PR}
_NOTE_NUMBERS = tags("footnoteRef endnoteRef")
# A control with one of these shows a prompt or a value, and not the writer's own words.
_FILLED_IN = tags("showingPlcHdr dataBinding dropDownList comboBox date citation bibliography") | {
    "{http://schemas.microsoft.com/office/word/2010/wordml}checkbox"
}
_AS_SPACES = str.maketrans(dict.fromkeys("\r\n\u2029\ufdd0\ufdd1", " "))


class Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._unformatted = cache(lambda style: styles.of_run(style, None))
        self._field: Unit | None = None  # the outermost that is open
        self._in_instruction: list[bool] = []  # for each open field
        self._styled: Unit | None = None  # of the run before
        self._style = ""  # of the paragraph

    def read(self, container: Element) -> tuple[list[Paragraph], list[Element]]:
        """The paragraphs with text in a body, a text box or a note, and the anchors it shows."""
        self._field, self._in_instruction = None, []
        paragraphs: list[Paragraph] = []
        anchors: list[Element] = []
        for paragraph in self.joined(self._blocks(container, False, None)):
            _hide_blank_lines(paragraph.pieces)
            _hide_space_after_number(paragraph.pieces)
            shown = (piece.element for piece in paragraph.pieces if not piece.is_hidden)
            anchors += (element for element in shown if element is not None)
            if not paragraph.text.strip():
                continue
            if paragraphs and self.is_drop_cap(paragraphs[-1], paragraph):
                paragraph.drop_cap = paragraphs.pop()
            paragraphs.append(paragraph)
        return paragraphs, anchors

    def joined(self, paragraphs: Iterator[Paragraph]) -> Iterator[Paragraph]:
        """A paragraph whose mark is deleted or hidden runs into the next."""
        last: Paragraph | None = None
        has_text = False
        for paragraph in paragraphs:
            if last and has_text and self._runs_into(last.element, paragraph.element):
                last.pieces.append(Piece("", last.element))
                last.pieces += paragraph.pieces
                last = replace(paragraph, pieces=last.pieces)
                continue
            if last:
                yield last
            last, has_text = paragraph, any(piece.text for piece in paragraph.pieces)
        if last:
            yield last

    def is_drop_cap(self, paragraph: Paragraph, following: Paragraph) -> bool:
        is_framed = value(paragraph.element.find(P_PR), "framePr", "dropCap") in ("drop", "margin")
        return is_framed and joinable(paragraph.element) is following.elements[0]

    def is_hidden(self, style: RunStyle, properties: Element | None) -> bool:
        return style.is_hidden

    def is_deleted_row(self, element: Element) -> bool:
        return element.find(f"{ROW_PR}/{DEL}") is not None

    def character(self, element: Element) -> str:
        """The text that a child of a run stands for, if any."""
        if element.tag != ALTERNATIVES:
            return _CHARACTERS.get(element.tag, "")
        emoji = str(element.findtext(f"{FALLBACK}/{T}", "")).translate(_AS_SPACES)
        return emoji if len(emoji) <= 1 else OBJECT

    def _runs_into(self, paragraph: Element, following: Element) -> bool:
        if (properties := paragraph.find(P_PR)) is None:
            return False
        mark = properties.find(R_PR)
        is_deleted = mark is not None and any(child.tag in names.DELETIONS for child in mark)
        is_hidden = self._run_style(value(properties, "pStyle"), mark).is_hidden
        # This special mark ends a heading that shares its line with the text below.
        is_hidden = is_hidden and not switch(mark, "specVanish")
        return (is_deleted or is_hidden) and joinable(paragraph) is following

    def _run_style(self, paragraph_style: str, properties: Element | None) -> RunStyle:
        if properties is None:
            return self._unformatted(paragraph_style)
        return self._styles.of_run(paragraph_style, properties)

    def _blocks(self, parent: Element, in_cell: bool, unit: Unit | None) -> Iterator[Paragraph]:
        for child in _FILLED(parent):
            if child.tag == P:
                yield self._paragraph(child, in_cell, unit)
            elif child.tag in _CONTAINERS and not self.is_deleted_row(child):
                is_cell = in_cell or child.tag == W + "tc"
                yield from self._blocks(child, is_cell, unit or _unit(child))

    def _paragraph(self, element: Element, in_cell: bool, unit: Unit | None) -> Paragraph:
        properties = element.find(P_PR)
        self._style, self._styled = value(properties, "pStyle"), None
        pieces = list(self._inline(element, (), unit))
        if self._field:
            self._field.is_whole = False
        role = Role.CELL if in_cell else self._styles.role(properties)
        return Paragraph(element, role, pieces, self._styles.is_quotation(self._style))

    def _inline(
        self, parent: Element, wrappers: tuple[Element, ...], unit: Unit | None
    ) -> Iterator[Piece]:
        for child in parent:
            if child.tag == R:
                yield from self._run(child, wrappers, unit)
            elif child.tag in names.WRAPPERS and (
                inner := list(self._inline(child, (*wrappers, child), unit or _unit(child)))
            ):
                yield from inner
            elif child.tag in names.EQUATIONS:
                yield Piece(OBJECT, child, None, wrappers, self._field or unit or Unit(Kind.OBJECT))
            elif child.tag not in _UNREAD:
                yield Piece("", child, None, wrappers)

    def _run(
        self, run: Element, wrappers: tuple[Element, ...], outer: Unit | None
    ) -> Iterator[Piece]:
        properties = run.find(R_PR)
        style = self._run_style(self._style, properties)
        kind = _kind(style)
        if not (self._styled and self._styled.kind is kind):
            self._styled = Unit(kind) if kind else None
        is_hidden = self.is_hidden(style, properties)
        for child in run:
            if child is properties or child.tag in _TRANSIENT:
                continue
            unit = self._field or outer or self._styled
            if child.tag == FIELD_MARK:
                yield Piece("", child, run, wrappers, self._pass_field_mark(child, outer))
            elif any(self._in_instruction):
                yield Piece("", child, run, wrappers, unit)
            elif is_hidden:
                yield Piece("", child, run, wrappers, is_hidden=True)
            elif child.tag == T:
                if child.text:
                    yield Piece(child.text.translate(_AS_SPACES), None, run, wrappers, unit)
            else:
                text = self.character(child)
                own = Unit(Kind.OBJECT) if text == OBJECT else None
                yield Piece(text, child, run, wrappers, (unit or own) if text else None)

    def _pass_field_mark(self, mark: Element, outer: Unit | None) -> Unit | None:
        step = mark.get(W + "fldCharType")
        if step == "begin":
            self._field = self._field or outer or Unit(Kind.FIELD)
            self._in_instruction.append(True)
        elif step == "separate" and self._in_instruction:
            self._in_instruction[-1] = False
        field = self._field
        if step == "end":
            del self._in_instruction[-1:]
            self._field = field if self._in_instruction else None
        return field


def _kind(style: RunStyle) -> Kind | None:
    if style.is_struck:
        return Kind.STRUCK
    return Kind.CODE if style.is_code else Kind.QUOTE if style.is_quote else None


def _unit(wrapper: Element) -> Unit | None:
    if wrapper.tag == W + "hyperlink":
        return Unit(Kind.LINK)
    if wrapper.tag in names.INSERTIONS:
        return Unit(Kind.REVISION)
    if wrapper.tag == W + "sdt" and (properties := wrapper.find(W + "sdtPr")) is not None:
        is_locked = value(properties, "lock").lower().endswith("contentlocked")
        if is_locked or any(child.tag in _FILLED_IN for child in properties):
            return Unit(Kind.LINK)
    return Unit(Kind.FIELD) if wrapper.tag == W + "fldSimple" else None


def _hide_blank_lines(pieces: list[Piece]) -> None:
    """A break at either end, or before another, would read as the end of a paragraph."""
    shown = [index for index, piece in enumerate(pieces) if piece.text]
    has_words_before = False
    for index, following in zip(shown, [*shown[1:], None], strict=False):
        if pieces[index].text != "\n":
            has_words_before = True
        elif not has_words_before or following is None or pieces[following].text == "\n":
            pieces[index] = pieces[index]._replace(text="", unit=None)


def _hide_space_after_number(pieces: list[Piece]) -> None:
    """A note opens with its number and a space, neither of which is the writer's text."""
    at = _first_text(pieces)
    if not any(piece.tag in _NOTE_NUMBERS for piece in pieces[:at]):
        return
    while at < len(pieces) and (run := pieces[at].run) is not None:
        piece, words = pieces[at], pieces[at].text.lstrip()
        if words == piece.text:
            return
        space = piece.element
        if space is None:
            space = run.makeelement(T, {XML_SPACE: "preserve"})
            space.text = piece.text.removesuffix(words)
        rest = [piece._replace(text=words)] if words else []
        pieces[at : at + 1] = [piece._replace(text="", element=space, unit=None), *rest]
        at += 1


def _first_text(pieces: Sequence[Piece]) -> int:
    return next((index for index, piece in enumerate(pieces) if piece.text), len(pieces))
