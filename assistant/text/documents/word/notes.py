"""Keeps footnotes, endnotes and comments, which have parts of their own, in step with the text."""

from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from itertools import count

from lxml import etree

from assistant.text.documents.word.names import COMMENT_MARKS, DEL, ID, INS, Element, P, W
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.revisions import is_new

_PARAGRAPH_ID = "{http://schemas.microsoft.com/office/word/2010/wordml}paraId"
# Notes come first, since one may hold comments.
_MARKS = {
    "footnote": {W + "footnoteReference"},
    "endnote": {W + "endnoteReference"},
    "comment": COMMENT_MARKS,
}
# Later versions of Word add a comment's replies and dates in these, each keyed by the one before.
_COMMENT_DETAILS = ("commentsExtended", "commentsIds", "commentsExtensible")

References = dict[str, set[str]]


def references(parts: Parts) -> References:
    """The ids of each kind that the text refers to."""
    return {kind: _referenced(parts, kind) for kind in _MARKS}


def remove_unreferenced(parts: Parts, before: References) -> None:
    """Remove each note and comment whose reference has been deleted."""
    for kind in _MARKS:
        lost = before[kind] and before[kind] - _referenced(parts, kind)
        if not (lost and (name := parts.name(f"{kind}s"))):
            continue
        root = parts.edit(name)
        removed = [each for each in root.iterchildren(W + kind) if each.get(ID) in lost]
        for each in removed:
            root.remove(each)
        for story in _story_parts(parts):
            for mark in [m for m in parts.tree(story).iter(*_MARKS[kind]) if m.get(ID) in lost]:
                parts.edit(story)
                mark.getparent().remove(mark)
        if kind == "comment":
            _remove_details(parts, removed)


def duplicate_moved(parts: Parts) -> None:
    """A tracked move holds its text twice, and each copy needs notes and comments of its own."""
    for kind, tags in _MARKS.items():
        deleted: set[str] = set()
        inserted: dict[str, list[Element]] = defaultdict(list)
        for story in _story_parts(parts):
            for mark in parts.tree(story).iter(*tags):
                revisions = {each.tag for each in mark.iterancestors(INS, DEL) if is_new(each)}
                if INS in revisions:
                    inserted[mark.get(ID)].append(mark)
                elif DEL in revisions:
                    deleted.add(mark.get(ID))
        if not (deleted & inserted.keys() and (name := parts.name(f"{kind}s"))):
            continue
        root = parts.edit(name)
        notes = {note.get(ID, ""): note for note in root.iterchildren(W + kind)}
        numbers = count(max((int(each) for each in notes if each.isdecimal()), default=0) + 1)
        for identifier in sorted(deleted & inserted.keys() & notes.keys()):
            root.append(copy := deepcopy(notes[identifier]))
            etree.strip_attributes(copy, _PARAGRAPH_ID)
            number = str(next(numbers))
            for element in (copy, *inserted[identifier]):
                element.set(ID, number)


def _story_parts(parts: Parts) -> list[str]:
    return [name for name in (parts.main, parts.name("footnotes"), parts.name("endnotes")) if name]


def _referenced(parts: Parts, kind: str) -> set[str]:
    trees = map(parts.tree, _story_parts(parts))
    return {mark.get(ID) for tree in trees for mark in tree.iter(f"{W}{kind}Reference")}


def _remove_details(parts: Parts, comments: Iterable[Element]) -> None:
    keys = {paragraph.get(_PARAGRAPH_ID) for comment in comments for paragraph in comment.iter(P)}
    for name in filter(None, map(parts.name, _COMMENT_DETAILS)):
        for entry in list(parts.tree(name).iterchildren(etree.Element)):
            own = {etree.QName(key).localname: value for key, value in entry.attrib.items()}
            if own.get("paraId", own.get("durableId", "")) in keys:
                keys.add(own.get("durableId"))
                parts.edit(name).remove(entry)
