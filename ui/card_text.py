"""What a candidate's card says. Built from formats and never from markup, so text stays text."""

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from assistant.edits.diff import word_diff
from assistant.results import Candidate
from ui.colours import Colours
from ui.widgets import scaled
from ui.wording import sentence


def scores(candidate: Candidate) -> str:
    formality = f"{candidate.formality:+z.2f}".replace("-", "−")
    return f"Formality {formality}  ·  Meaning kept {candidate.preservation:.0%}"


def write_card(
    document: QTextDocument, source: str, candidate: Candidate, font: QFont, colours: Colours
) -> None:
    """The candidate with new words underlined, over the source with lost words struck out."""
    changes = word_diff(source, candidate.text)
    large = scaled(font, 1.15)
    kept, added = _format(large, colours.text), _format(large, colours.text)
    added.setFontUnderline(True)
    added.setBackground(colours.added)
    muted, removed = _format(font, colours.muted), _format(font, colours.removed)
    removed.setFontStrikeOut(True)

    document.clear()
    cursor = QTextCursor(document)
    for change in changes:
        cursor.insertText(_one_line(change.after), added if change.changed else kept)
    _new_paragraph(cursor, gap=4)
    if candidate.text == source:
        cursor.insertText("Your words, unchanged.", muted)
    else:
        for change in changes:
            cursor.insertText(_one_line(change.before), removed if change.changed else muted)
    warning_format = _format(scaled(font, 1, bold=True), colours.warning)
    for warning in candidate.warnings:
        _new_paragraph(cursor, gap=6)
        cursor.insertText(f"Warning: {warning.message}", warning_format)
    _new_paragraph(cursor, gap=8)
    cursor.insertText(scores(candidate), muted)


def describe(candidate: Candidate) -> str:
    """For screen readers."""
    warnings = (sentence(f"Warning: {warning.message}") for warning in candidate.warnings)
    return " ".join((*warnings, scores(candidate)))


def _one_line(text: str) -> str:
    # A hard-wrapped paragraph's line breaks would fall at odd places in a narrow card.
    return text.replace("\n", " ")


def _format(font: QFont, colour: QColor) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setFont(font)
    char_format.setForeground(colour)
    return char_format


def _new_paragraph(cursor: QTextCursor, gap: int) -> None:
    block = QTextBlockFormat()
    block.setTopMargin(gap)
    cursor.insertBlock(block, QTextCharFormat())
