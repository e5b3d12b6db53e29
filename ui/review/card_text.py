"""What the cards say. Built from formats and never from markup, so text stays text."""

import re

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from assistant.results import Candidate
from assistant.text.edits.diff import Change
from assistant.text.edits.revision import Revision
from ui.colours import Colours
from ui.widgets import scaled
from ui.wording import scores, sentence

_LAST_WORD = re.compile(r"\S*\s*\Z")
_FIRST_WORD = re.compile(r"\s*\S*")


def write_card(
    document: QTextDocument,
    revision: Revision,
    candidate: Candidate,
    with_style: bool,
    font: QFont,
    colours: Colours,
    room_for_buttons: int,
) -> None:
    """The candidate with new words underlined, over the source with lost words struck out."""
    large = scaled(font, 1.15)
    kept, added = _format(large, colours.text), _added(large, colours)
    muted, removed = _format(font, colours.muted), _removed(font, colours)

    document.clear()
    cursor = QTextCursor(document)
    for change in revision.pieces:
        cursor.insertText(_one_line(change.after), added if change.changed else kept)
    _new_paragraph(cursor, gap=4)
    if revision.undecided:
        for change in revision.pieces:
            cursor.insertText(_one_line(change.before), removed if change.changed else muted)
    else:
        cursor.insertText("Your words, unchanged.", muted)
    warning_format = _format(scaled(font, 1, bold=True), colours.warning)
    for warning in candidate.warnings:
        _new_paragraph(cursor, gap=6)
        cursor.insertText(f"Warning: {warning.message}", warning_format)
    _new_paragraph(cursor, gap=10, right=room_for_buttons)
    small = _format(scaled(font, 0.95), colours.muted)
    cursor.insertText(_scores(revision, candidate, with_style), small)


def write_change(
    document: QTextDocument, revision: Revision, piece: int, font: QFont, colours: Colours
) -> None:
    """One change between the words on either side of it."""
    change = revision.pieces[piece]
    before = _LAST_WORD.search(Revision(revision.pieces[:piece]).text)
    after = _FIRST_WORD.match(Revision(revision.pieces[piece + 1 :]).text)
    assert before
    assert after
    muted = _format(font, colours.muted)
    document.clear()
    cursor = QTextCursor(document)
    for text, look in (
        (before[0], muted),
        (change.before, _removed(font, colours)),
        (" " if change.before and change.after else "", muted),
        (change.after, _added(font, colours)),
        (after[0], muted),
    ):
        cursor.insertText(_one_line(text), look)


def describe(revision: Revision, candidate: Candidate, with_style: bool) -> str:
    """For screen readers."""
    warnings = (sentence(f"Warning: {warning.message}") for warning in candidate.warnings)
    return " ".join((*warnings, _scores(revision, candidate, with_style)))


def describe_change(change: Change) -> str:
    before, after = (
        f"“{t.strip()}”" if t.strip() else "a space" for t in (change.before, change.after)
    )
    if change.before and change.after:
        return f"replace {before} with {after}"
    return f"add {after}" if change.after else f"remove {before}"


def _scores(revision: Revision, candidate: Candidate, with_style: bool) -> str:
    if revision.proposal != candidate.text:
        return "Altered by you, so not checked"
    return scores(candidate, with_style=with_style)


def _one_line(text: str) -> str:
    # A hard-wrapped paragraph's line breaks would fall at odd places in a narrow card.
    return text.replace("\n", " ")


def _format(font: QFont, colour: QColor) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setFont(font)
    char_format.setForeground(colour)
    return char_format


def _added(font: QFont, colours: Colours) -> QTextCharFormat:
    added = _format(font, colours.text)
    added.setFontUnderline(True)
    added.setBackground(colours.added)
    return added


def _removed(font: QFont, colours: Colours) -> QTextCharFormat:
    removed = _format(font, colours.removed)
    removed.setFontStrikeOut(True)
    return removed


def _new_paragraph(cursor: QTextCursor, gap: int, right: int = 0) -> None:
    block = QTextBlockFormat()
    block.setTopMargin(gap)
    block.setRightMargin(right)
    cursor.insertBlock(block, QTextCharFormat())
