"""Tells which of the things that the text does not show are deleted with it.

A rewrite drops words too, and must never cost a footnote or a picture. So those go only with
words that no rewrite took out, or with a whole sentence that a rewrite could not have merged
into the next.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.text.alignment import stems
from assistant.text.documents.word.changes import Edit
from assistant.text.documents.word.counterparts import is_slight
from assistant.text.documents.word.names import (
    COMMENT_MARKS,
    TEXT_BOX,
    Element,
    holds_text,
    is_line_break,
)
from assistant.text.documents.word.pieces import Piece
from assistant.text.documents.word.stretch import Stretch, closes, is_content, opens
from assistant.text.edits.diff import words_of
from assistant.text.words.informal import is_informal_word

_PHRASE = 2  # words that carry meaning; one alone is corrected, and keeps its footnote
_LONG_SENTENCE = 8  # words; a rewrite does not drop so many and leave no trace of them

Anchors = set[Element | None]


def all_anchors(stretch: Stretch) -> Anchors:
    """For paragraphs that are deleted whole."""
    return {a.element for each in stretch.anchors.values() for a in each if _can_go(stretch, a)}


def deleted_anchors(stretch: Stretch, edits: Sequence[Edit]) -> Anchors:
    dropped: Anchors = set()
    if not stretch.anchors:
        return dropped
    sentences = [(key, list(its)) for key, its in groupby(edits, lambda edit: edit.sentence)]
    reworded = [key for key, its in sentences if any(map(_adds_words, its))]
    edges = {edge for sentence in reworded for edge in (sentence.start, sentence.stop)}
    for sentence, its_edits in sentences:
        if any(map(_adds_words, its_edits)):
            continue
        for edit in its_edits:
            words = words_of(stretch.text[edit.start : edit.end])
            is_alone = edges.isdisjoint((sentence.start, sentence.stop))
            if all(map(_is_filler, words)) or not (is_alone or len(words) >= _LONG_SENTENCE):
                continue
            is_whole = range(edit.start, edit.end) == sentence
            dropped.update(
                anchor.element
                for anchor in _within(stretch, edit)
                if anchor.tag in COMMENT_MARKS or (is_whole and _can_go(stretch, anchor))
            )
    return dropped


def typed_over(stretch: Stretch, edits: Sequence[Edit], reworded: Collection[str]) -> Anchors:
    """Those among words that the user removed, where rewrites removed only those in `reworded`."""
    dropped: Anchors = set()
    if not stretch.anchors:
        return dropped
    added = stems("".join(t for edit in edits for t in edit.tokens if isinstance(t, str)))
    for edit in edits:
        old = stretch.text[edit.start : edit.end]
        words = [word for word in words_of(old) if not _is_filler(word)]
        is_moved = not added.isdisjoint(stems(" ".join(words)))
        if len(words) < _PHRASE or is_moved or any(word in reworded for word in words):
            continue
        start, end = edit.sentence.start, edit.sentence.stop
        rest = stretch.text[start : edit.start] + stretch.text[edit.end : end]
        if words_of(rest) and _adds_words(edit):
            # What stands at either end of a retyped phrase belongs to the new one too.
            inside = range(
                edit.start + len(old) - len(old.lstrip()) + 1, edit.start + len(old.rstrip())
            )
            anchors = [anchor for at in inside for anchor in stretch.anchors.get(at, ())]
        else:
            whole = edit if words_of(rest) else replace(edit, start=start, end=end)
            anchors = list(_within(stretch, whole))
        dropped.update(anchor.element for anchor in anchors if _can_go(stretch, anchor))
    return dropped


def blank_lines(stretch: Stretch, deleted: Collection[int]) -> Anchors:
    """The text shows several line breaks in a row as one, so they are deleted as one."""
    return {
        anchor.element
        for at, anchors in stretch.anchors.items()
        if at in deleted and stretch.text[at] == "\n"
        for anchor in anchors
        if is_line_break(anchor.element) and not anchor.is_hidden
    }


def _adds_words(edit: Edit) -> bool:
    return any(isinstance(token, range) or token[0].isalnum() for token in edit.tokens)


def _is_filler(word: str) -> bool:
    return is_slight(word) or is_informal_word(word) or word.endswith("ly")


def _within(stretch: Stretch, edit: Edit) -> Iterator[Piece]:
    for at in range(edit.start, edit.end + 1):
        for anchor in stretch.anchors.get(at, ()):
            is_at_edge = opens(anchor) if at == edit.start else closes(anchor)
            is_at_end = at == len(stretch.text)
            if edit.start < at < edit.end or is_at_end or (is_at_edge and not anchor.unit):
                yield anchor


def _can_go(stretch: Stretch, anchor: Piece) -> bool:
    if anchor.unit:  # part of a field, which is deleted with its text if it has any
        return anchor.unit.is_whole and anchor.unit not in stretch.units
    if anchor.element is None or not (is_content(anchor) or anchor.tag in COMMENT_MARKS):
        return False
    # The user sees the text of a text box, and has not deleted it.
    return not any(map(holds_text, anchor.element.iter(TEXT_BOX)))
