"""The window's few colours of its own, derived from the palette so that they follow the theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QPalette

_CONTRAST = 4.5
_MIDDLE_LUMINANCE = 0.179  # contrasts as much with black as with white, 4.58:1


@dataclass(frozen=True)
class Colours:
    paper: QColor
    text: QColor
    muted: QColor
    border: QColor
    accent: QColor
    link: QColor
    hover: QColor
    sentence: QColor
    found: QColor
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
        link=QColor("#8ab4ff" if dark else "#2459c9"),
        hover=_mix(paper, accent, 0.06),
        sentence=_mix(paper, accent, 0.34 if dark else 0.18),
        found=_mix(paper, QColor("#f0b429"), 0.3 if dark else 0.42),
        added=_mix(paper, QColor("#2da44e"), 0.3 if dark else 0.16),
        removed=QColor("#ffa198" if dark else "#a8232d"),
        warning=QColor("#f0c05a" if dark else "#835400"),
        alert=_mix(paper, QColor("#f0b429"), 0.16),
    )


def tinted(shades: Colours, hue: QColor) -> QColor:
    """The paper with a wash of `hue`, on which the text stays legible."""
    return _mix(shades.paper, hue, 0.2)


def legible(palette: QPalette) -> QPalette:
    """Only the roles in which common themes fall short of 4.5:1. The others follow the theme."""
    role, mended = QPalette.ColorRole, QPalette()
    mended.setColor(role.PlaceholderText, colours(palette).muted)
    ink = palette.color(QPalette.ColorGroup.Active, role.HighlightedText)
    fill = palette.color(QPalette.ColorGroup.Active, role.Highlight)
    away = QColor("black" if _luminance(ink) > _MIDDLE_LUMINANCE else "white")
    fills = (_mix(fill, away, step / 20) for step in range(21))
    mended.setColor(role.HighlightedText, ink)
    mended.setColor(role.Highlight, next(f for f in fills if _contrast(ink, f) >= _CONTRAST))
    return mended


def outlined(palette: QPalette, ink: QColor) -> QPalette:
    """Fusion outlines boxes and fields in a shade of the window that can hardly be seen."""
    mended = QPalette(palette)
    mended.setColor(QPalette.ColorRole.Window, ink)
    return mended


def _contrast(first: QColor, second: QColor) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    """As WCAG 2 defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)
        for part in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mix(base: QColor, tint: QColor, share: float) -> QColor:
    return QColor(
        round(base.red() + share * (tint.red() - base.red())),
        round(base.green() + share * (tint.green() - base.green())),
        round(base.blue() + share * (tint.blue() - base.blue())),
    )
