"""Reads the paragraphs of a Word file's body, with its tables and content controls."""

from collections.abc import Iterator
from itertools import groupby

from assistant.text.documents.word import names
from assistant.text.documents.word.names import (
    MATH,
    P_PR,
    R_PR,
    Element,
    P,
    R,
    T,
    W,
    is_on,
    tags,
    value,
)
from assistant.text.documents.word.pieces import Kind, Paragraph, Piece, Unit
from assistant.text.documents.word.styles import Styles
from assistant.text.outline import OBJECT, Entry, Fixed, Role

_CONTAINERS = tags("body tbl tr tc sdt sdtContent customXml")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n"} | {
    W + "noBreakHyphen": "\u2011",
    W + "sym": OBJECT,
}
_EQUATIONS = (MATH + "oMath", MATH + "oMathPara")
# Notes that Word makes for itself, and makes again.
_TRANSIENT = tags("proofErr lastRenderedPageBreak")
# A control with one of these shows a prompt or a value, and not the writer's own words.
_FILLED_IN = tags("showingPlcHdr dataBinding dropDownList comboBox date citation bibliography") | {
    "{http://schemas.microsoft.com/office/word/2010/wordml}checkbox"
}
_AS_SPACES = str.maketrans(dict.fromkeys("\r\n\u2029\ufdd0\ufdd1", " "))
# A manuscript may be set in Courier throughout, with no code in it.
_TYPESCRIPT_SHARE = 0.9


def read_paragraphs(root: Element, styles: Element | None) -> list[Paragraph]:
    """Those that hold text, in order."""
    paragraphs = _Reader(Styles(styles)).read(root)
    pieces = [piece for paragraph in paragraphs for piece in paragraph.pieces]
    code = sum(len(piece.text) for piece in pieces if piece.unit and piece.unit.kind is Kind.CODE)
    if code > _TYPESCRIPT_SHARE * sum(len(piece.text) for piece in pieces):
        return _Reader(Styles(styles, fonts_mark_code=False)).read(root)
    return paragraphs


def outline_entry(paragraph: Paragraph) -> Entry:
    text, fixed, end = paragraph.text, [], 0
    for unit, pieces in groupby((p for p in paragraph.pieces if p.text), lambda p: p.unit):
        words = "".join(piece.text for piece in pieces)
        start, end = end + len(words) - len(words.lstrip()), end + len(words)
        # The model must see where a sentence ends.
        stops = "" if unit and unit.kind is Kind.CODE else ".,;:!?"
        size = len(words.strip().rstrip(stops).rstrip())
        if unit and size:
            fixed.append(Fixed(start, start + size, "link" if unit.kind is Kind.LINK else "code"))
    return Entry(text, paragraph.role, tuple(fixed))


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._field: Unit | None = None  # the outermost that is open
        self._in_instruction: list[bool] = []  # for each open field
        self._code: Unit | None = None  # of the run before
        self._style = ""  # of the paragraph

    def read(self, root: Element) -> list[Paragraph]:
        return [p for p in self._blocks(root, False, None) if p.text.strip()]

    def _blocks(self, parent: Element, in_cell: bool, unit: Unit | None) -> Iterator[Paragraph]:
        for child in parent:
            if child.tag == P:
                yield self._paragraph(child, in_cell, unit)
            elif child.tag in _CONTAINERS:
                is_cell = in_cell or child.tag == W + "tc"
                yield from self._blocks(child, is_cell, unit or _unit(child))

    def _paragraph(self, element: Element, in_cell: bool, unit: Unit | None) -> Paragraph:
        properties = element.find(P_PR)
        self._style, self._code = value(properties, "pStyle"), None
        pieces = list(self._inline(element, (), unit))
        if self._field:
            self._field.is_whole = False
        _hide_blank_lines(pieces)
        return Paragraph(element, Role.CELL if in_cell else self._styles.role(properties), pieces)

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
            elif child.tag in _EQUATIONS:
                yield Piece(OBJECT, child, None, wrappers, self._field or unit or Unit(Kind.OBJECT))
            elif child.tag != P_PR and child.tag not in _TRANSIENT | names.WRAPPER_PROPERTIES:
                yield Piece("", child, None, wrappers)

    def _run(
        self, run: Element, wrappers: tuple[Element, ...], outer: Unit | None
    ) -> Iterator[Piece]:
        properties = run.find(R_PR)
        is_code = self._styles.is_code(self._style, properties)
        self._code = (self._code or Unit(Kind.CODE)) if is_code else None
        is_hidden = is_on(properties, "vanish")
        for child in run:
            if child is properties or child.tag in _TRANSIENT:
                continue
            unit = self._field or outer or self._code
            if child.tag == W + "fldChar":
                yield Piece("", child, run, wrappers, self._pass_field_mark(child, outer))
            elif any(self._in_instruction):
                yield Piece("", child, run, wrappers, unit)
            elif is_hidden:
                yield Piece("", child, run, wrappers)
            elif child.tag == T:
                if child.text:
                    yield Piece(child.text.translate(_AS_SPACES), None, run, wrappers, unit)
            else:
                text = _CHARACTERS.get(child.tag, "")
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
    """A break at either end, or after another, would read as the end of a paragraph."""
    last = None  # the index of the latest piece with text
    for index, piece in enumerate(pieces):
        if piece.text == "\n" and (last is None or pieces[last].text == "\n"):
            pieces[index] = piece._replace(text="", unit=None)
        elif piece.text:
            last = index
    if last is not None and pieces[last].text == "\n":
        pieces[last] = pieces[last]._replace(text="", unit=None)
