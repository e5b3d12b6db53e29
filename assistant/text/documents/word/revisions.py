"""Records changes as Word's tracked revisions. An untracked save accepts them afterwards."""

from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, takewhile

from lxml import etree

from assistant.text.documents.word import names
from assistant.text.documents.word.names import (
    CONTROL,
    CONTROL_CONTENT,
    DEL,
    ID,
    INS,
    P_PR,
    R_PR,
    ROW,
    ROW_PR,
    SECTION,
    TABLE,
    Element,
    P,
    R,
    T,
    W,
    tags,
)

AUTHOR = "Inkshift"

_CHANGE = W + "pPrChange"
_NOT_FORMAT = (R_PR, SECTION, _CHANGE)
_POINTLESS_IF_EMPTY = tags("hyperlink fldSimple smartTag ins moveTo dir bdo rPr trPr")
_WHEN_DELETED = {T: W + "delText", W + "instrText": W + "delInstrText"}
_CONTROL_STARTS = {INS: W + "customXmlInsRangeStart", DEL: W + "customXmlDelRangeStart"}
_CONTROL_ENDS = {INS: W + "customXmlInsRangeEnd", DEL: W + "customXmlDelRangeEnd"}
_RANGE_MARKS = names.RANGE_STARTS | names.RANGE_ENDS


class Revisions:
    """Those of one part of the file. Until `number` is called, the new ones have no id."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def new(self, tag: str) -> Element:
        return self._root.makeelement(tag, {W + "author": AUTHOR, W + "date": self._date})

    def mark_whole(self, block: Element, tag: str) -> None:
        """Record a paragraph, a row or a table, with all that it holds, as `INS` or `DEL`."""
        for element in list(block.iter(ROW, P, R)):
            holders = takewhile(lambda each: each is not block.getparent(), element.iterancestors())
            if any(holder.tag in (R, *names.DELETIONS) for holder in holders):
                continue
            if element.tag == ROW:
                if _row_properties(element).find(tag) is None:
                    _row_properties(element).append(self.new(tag))
            elif element.tag != P:
                element.addprevious(revision := self.new(tag))
                revision.append(element)
                for child in element if tag == DEL else ():
                    as_deleted(child)
            elif joinable(element) is not None and tag == DEL:
                self.delete_mark(element)
            elif joinable(element) is not None and _mark_properties(element).find(INS) is None:
                _mark_properties(element).insert(0, self.new(INS))

    def mark_control(self, control: Element, tag: str) -> None:
        """Record a content control itself as `INS` or `DEL`: a range around each of its edges."""
        content = control.find(CONTROL_CONTENT)
        control.addprevious(self.new(_CONTROL_STARTS[tag]))
        content.insert(0, control.makeelement(_CONTROL_ENDS[tag]))
        content.append(self.new(_CONTROL_STARTS[tag]))
        control.addnext(control.makeelement(_CONTROL_ENDS[tag]))

    def paragraph(self, model: Element | None) -> Element:
        """An empty paragraph with the format of `model`, whose mark is an insertion."""
        paragraph = self._root.makeelement(P)
        if model is not None and (properties := model.find(P_PR)) is not None:
            paragraph.append(unrevised(properties))
        _mark_properties(paragraph).insert(0, self.new(INS))
        return paragraph

    def append(self, last: Element, added: list[Element], model: Element | None) -> None:
        """Add paragraphs after `last`, whose mark goes to the end: a cell's cannot be rejected."""
        inserted, old = self.paragraph(last).find(P_PR), last.find(P_PR)
        added[-1].remove(added[-1].find(P_PR))
        if old is not None:
            added[-1].insert(0, old)
        last.insert(0, inserted)
        self.reformat(added[-1], model)
        for element in reversed(added):
            last.addnext(element)

    def delete_mark(self, paragraph: Element) -> None:
        properties = _mark_properties(paragraph)
        if properties.find(DEL) is None:
            properties.insert(int(properties.find(INS) is not None), self.new(DEL))

    def reformat(self, paragraph: Element, model: Element | None) -> None:
        old, new = _format(paragraph), _format(model)
        if _written(old) == _written(new):
            return
        properties = _properties(paragraph)
        before = properties.makeelement(P_PR)
        before.extend(old)
        properties[:0] = [deepcopy(child) for child in new]
        if properties.find(_CHANGE) is None:  # An earlier one holds the original format.
            properties.append(self.new(_CHANGE))
            properties[-1].append(before)

    def accept(self) -> None:
        """Only those made here. The file's earlier revisions stay open."""
        for mark in self._control_marks():
            if mark.tag == _CONTROL_STARTS[DEL] and (control := mark.getnext()).tag == CONTROL:
                for child in list(control.find(CONTROL_CONTENT)):
                    control.addprevious(child)
                control.getparent().remove(control)
            mark.getparent().remove(mark)
        # From the end, so that what is left of a deleted paragraph moves only once.
        for revision in list(filter(is_new, self._root.iter(INS, DEL, _CHANGE)))[::-1]:
            parent = revision.getparent()
            if revision.tag == INS:
                for child in list(revision):
                    revision.addprevious(child)
            if revision.tag == DEL and parent.tag == R_PR:
                _join(parent.getparent().getparent())
            if revision.tag == DEL and parent.tag == ROW_PR:
                _remove_row(parent.getparent())
            parent.remove(revision)
            while parent.tag in _POINTLESS_IF_EMPTY and next(iter(parent), None) is None:
                empty, parent = parent, parent.getparent()
                parent.remove(empty)

    def number(self) -> None:
        """Identify the new revisions, and the second half of any old one that was cut in two."""
        used = (str(found) for found in self._root.xpath("//@w:id", namespaces={"w": W[1:-1]}))
        numbers = count(max((int(each) for each in used if each.isdecimal()), default=0) + 1)
        seen = {None}
        for revision in self._root.iter(*names.REVISIONS):
            if revision.get(ID) in seen:
                revision.set(ID, str(next(numbers)))
            seen.add(revision.get(ID))
        marks = self._control_marks()
        for start, end, number in zip(marks[::2], marks[1::2], numbers, strict=False):
            start.attrib[ID] = end.attrib[ID] = str(number)

    def _control_marks(self) -> list[Element]:
        """The new ones, in which each start is followed by its end."""
        marks = self._root.iter(*_CONTROL_STARTS.values(), *_CONTROL_ENDS.values())
        return [mark for mark in marks if mark.get(ID) is None]


def is_new(revision: Element) -> bool:
    return revision.get(ID) is None and revision.get(W + "author") == AUTHOR


def as_deleted(content: Element) -> None:
    """Give a run's child the name that it has within a deletion."""
    for each in (content, *content.iterfind(f"{names.FALLBACK}/{T}")):
        if each.tag in _WHEN_DELETED:
            each.tag = _WHEN_DELETED[each.tag]


def unrevised(properties: Element) -> Element:
    """A copy for new content, without the old content's revisions and section break."""
    copy = deepcopy(properties)
    etree.strip_elements(copy, SECTION, *names.REVISIONS)
    return copy


def sibling(paragraph: Element, *, preceding: bool = False) -> Element | None:
    """The paragraph next to this one, unless a table or the end of a cell comes first."""
    others = paragraph.itersiblings(etree.Element, preceding=preceding)
    nearest = next((other for other in others if other.tag not in _RANGE_MARKS), None)
    return nearest if nearest is not None and nearest.tag == P else None


def ends_section(paragraph: Element) -> bool:
    return paragraph.find(f"{P_PR}/{SECTION}") is not None


def joinable(paragraph: Element) -> Element | None:
    """The paragraph that this one runs into if its mark is deleted, or None if it cannot be."""
    return None if ends_section(paragraph) else sibling(paragraph)


def _join(paragraph: Element) -> None:
    if (target := sibling(paragraph)) is not None:
        at = int(target.find(P_PR) is not None)
        target[at:at] = [child for child in paragraph if child.tag != P_PR]
        paragraph.getparent().remove(paragraph)


def _remove_row(row: Element) -> None:
    table = next(row.iterancestors(TABLE), row)
    row.getparent().remove(row)
    if table is not row and next(table.iter(ROW), None) is None:
        table.getparent().remove(table)


def _row_properties(row: Element) -> Element:
    if row.find(ROW_PR) is None:
        row.insert(int(row.find(W + "tblPrEx") is not None), row.makeelement(ROW_PR))
    return row.find(ROW_PR)


def _format(paragraph: Element | None) -> list[Element]:
    properties = None if paragraph is None else paragraph.find(P_PR)
    return [] if properties is None else [c for c in properties if c.tag not in _NOT_FORMAT]


def _written(elements: list[Element]) -> list[object]:
    return [(node.tag, dict(node.attrib)) for element in elements for node in element.iter()]


def _properties(paragraph: Element) -> Element:
    if paragraph.find(P_PR) is None:
        paragraph.insert(0, paragraph.makeelement(P_PR))
    return paragraph.find(P_PR)


def _mark_properties(paragraph: Element) -> Element:
    properties = _properties(paragraph)
    if properties.find(R_PR) is None:
        properties.insert(len(_format(paragraph)), properties.makeelement(R_PR))
    return properties.find(R_PR)
