"""The window's few colours of its own, derived from the palette so that they follow the theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QPalette


@dataclass(frozen=True)
class Colours:
    paper: QColor
    text: QColor
    muted: QColor
    border: QColor
    accent: QColor
    hover: QColor
    sentence: QColor
    added: QColor
    removed: QColor
    warning: QColor
    alert: QColor


def colours(palette: QPalette) -> Colours:
    active = QPalette.ColorGroup.Active
    paper = palette.color(active, QPalette.ColorRole.Base)
    text = palette.color(active, QPalette.ColorRole.Text)
    accent = palette.color(active, QPalette.ColorRole.Highlight)
    dark = paper.lightness() < text.lightness()
    return Colours(
        paper=paper,
        text=text,
        muted=_mix(paper, text, 0.68),
        border=_mix(paper, text, 0.2),
        accent=accent,
        hover=_mix(paper, accent, 0.06),
        sentence=_mix(paper, accent, 0.34 if dark else 0.18),
        added=_mix(paper, QColor("#2da44e"), 0.3 if dark else 0.16),
        removed=QColor("#ffa198" if dark else "#a8232d"),
        warning=QColor("#f0c05a" if dark else "#835400"),
        alert=_mix(paper, QColor("#f0b429"), 0.16),
    )


def _mix(base: QColor, tint: QColor, share: float) -> QColor:
    return QColor(
        round(base.red() + share * (tint.red() - base.red())),
        round(base.green() + share * (tint.green() - base.green())),
        round(base.blue() + share * (tint.blue() - base.blue())),
    )
