"""Tells what a paragraph or a run is from a Word file's styles and its direct formatting."""

import re
from dataclasses import dataclass, field, replace

from assistant.text.documents.word.names import P_PR, R_PR, Element, W, switch, value
from assistant.text.outline import Role

_HEADING = re.compile(r"heading ?\d?|title|subtitle|caption", re.IGNORECASE)
_CODE = re.compile(
    r"(?i:\b(?:code ?(?:block|char)?|verbatim ?(?:char)?|source ?(?:code|text)|preformatted"
    r"|teletype|macro(?: text)?|html (?:keyboard|sample|typewriter))\b)|[a-z]Code\b"
)
_QUOTE = re.compile(r"quot(?:e|ation)|block ?text|epigraph|bibliography", re.IGNORECASE)
_MONOSPACED = re.compile(
    r"courier|consolas|menlo|monaco|console|inconsolata|cascadia|\b(?:mono|monospace|code)\b",
    re.IGNORECASE,
)
_SWITCHES = ("vanish", "strike", "dstrike")


@dataclass(frozen=True)
class _Style:
    is_heading: bool = False
    is_item: bool = False
    is_code: bool = False
    is_quote: bool = False
    font: str = ""
    switches: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class RunStyle:
    is_code: bool
    is_quote: bool
    is_struck: bool
    is_hidden: bool


class Styles:
    def __init__(self, root: Element | None, *, fonts_mark_code: bool = True) -> None:
        defined = [] if root is None else root.findall(W + "style")
        self._defined = {style.get(W + "styleId"): style for style in defined}
        self._resolved: dict[str, _Style] = {"": _Style()}
        defaults = (s for s in defined if s.get(W + "default") in ("1", "true", "on"))
        usual = (s.get(W + "styleId") for s in defaults if s.get(W + "type") == "paragraph")
        self._default = str(next(usual, ""))
        self._fonts_mark_code = fonts_mark_code

    def role(self, properties: Element | None) -> Role:
        style = _with_direct(self._style(value(properties, "pStyle")), properties)
        return Role.HEADING if style.is_heading else Role.ITEM if style.is_item else Role.BODY

    def is_quotation(self, paragraph_style: str) -> bool:
        return self._style(paragraph_style).is_quote

    def of_run(self, paragraph_style: str, run: Element | None) -> RunStyle:
        """`run` is the properties of a run, or of a paragraph's mark."""
        outer = self._style(paragraph_style or self._default)
        inner = self._style(value(run, "rStyle"))
        font = value(run, "rFonts", "ascii") or inner.font or outer.font
        is_monospaced = self._fonts_mark_code and bool(_MONOSPACED.search(font))

        def is_on(name: str) -> bool:
            if (direct := switch(run, name)) is not None:
                return direct
            if name == "dstrike":
                return inner.switches.get(name, outer.switches.get(name, False))
            # A toggle that both styles turn on is off (ECMA-376, part 1, 17.7.3).
            return inner.switches.get(name, False) != outer.switches.get(name, False)

        is_code = outer.is_code or inner.is_code or is_monospaced
        return RunStyle(
            is_code, inner.is_quote, is_on("strike") or is_on("dstrike"), is_on("vanish")
        )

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
        base.is_quote or bool(_QUOTE.search(name)),
        value(run, "rFonts", "ascii") or base.font,
        base.switches | {each: on for each in _SWITCHES if (on := switch(run, each)) is not None},
    )
    return _with_direct(style, paragraph)


def _with_direct(style: _Style, properties: Element | None) -> _Style:
    if properties is None:
        return style
    # Level 9 and list 0 stand for none.
    level, numbering = value(properties, "outlineLvl"), value(properties.find(W + "numPr"), "numId")
    is_item = numbering != "0" if numbering else style.is_item
    return replace(style, is_heading=style.is_heading or level not in ("", "9"), is_item=is_item)
