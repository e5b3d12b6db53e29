"""Tells headings, list items and code from a Word file's styles and direct formatting."""

import re
from dataclasses import dataclass

from assistant.text.documents.word.names import P_PR, R_PR, Element, W, value
from assistant.text.outline import Role

_HEADING = re.compile(r"heading ?\d?|title|subtitle|caption", re.IGNORECASE)
_CODE = re.compile(
    r"(?i:\b(?:code ?(?:block|char)?|verbatim ?(?:char)?|source ?(?:code|text)|preformatted"
    r"|teletype|macro(?: text)?|html (?:keyboard|sample|typewriter))\b)|[a-z]Code\b"
)
_MONOSPACED = re.compile(
    r"courier|consolas|menlo|monaco|console|inconsolata|cascadia|\b(?:mono|monospace|code)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Style:
    is_heading: bool = False
    is_item: bool = False
    is_code: bool = False
    font: str = ""


class Styles:
    def __init__(self, root: Element | None, *, fonts_mark_code: bool = True) -> None:
        defined = [] if root is None else root.findall(W + "style")
        self._defined = {style.get(W + "styleId"): style for style in defined}
        self._resolved: dict[str, _Style] = {"": _Style()}
        self._fonts_mark_code = fonts_mark_code

    def role(self, properties: Element | None) -> Role:
        style = _with_direct(self._style(value(properties, "pStyle")), properties)
        return Role.HEADING if style.is_heading else Role.ITEM if style.is_item else Role.BODY

    def is_code(self, paragraph_style: str, run: Element | None) -> bool:
        """`run` is the run's properties."""
        outer, inner = self._style(paragraph_style), self._style(value(run, "rStyle"))
        font = value(run, "rFonts", "ascii") or inner.font or outer.font
        is_monospaced = self._fonts_mark_code and bool(_MONOSPACED.search(font))
        return outer.is_code or inner.is_code or is_monospaced

    def _style(self, identifier: str) -> _Style:
        if identifier not in self._resolved:
            chain: list[str] = []
            link = identifier
            while link and link not in chain:  # A damaged file's styles may form a ring.
                chain.append(link)
                link = value(self._defined.get(link), "basedOn")
            style = _Style()
            for link in reversed(chain):
                style = _derived(style, link, self._defined.get(link))
            self._resolved[identifier] = style
        return self._resolved[identifier]


def _derived(base: _Style, identifier: str, definition: Element | None) -> _Style:
    # Identifiers follow the language of the author's Word, and names do not.
    name = value(definition, "name") or identifier
    paragraph, run = (None if definition is None else definition.find(tag) for tag in (P_PR, R_PR))
    style = _Style(
        base.is_heading or bool(_HEADING.fullmatch(name)),
        base.is_item,
        base.is_code or bool(_CODE.search(name)),
        value(run, "rFonts", "ascii") or base.font,
    )
    return _with_direct(style, paragraph)


def _with_direct(style: _Style, properties: Element | None) -> _Style:
    if properties is None:
        return style
    # Level 9 and list 0 stand for none.
    level, numbering = value(properties, "outlineLvl"), value(properties.find(W + "numPr"), "numId")
    is_item = numbering != "0" if numbering else style.is_item
    return _Style(style.is_heading or level not in ("", "9"), is_item, style.is_code, style.font)
