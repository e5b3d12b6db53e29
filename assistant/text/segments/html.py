"""Finds the prose of an HTML page or message. Tags, attributes and scripts are never part of it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from html import unescape
from html.parser import HTMLParser

from assistant.text.segments.block import Structure, by_reason, left_alone_lines
from assistant.text.segments.builder import Builder
from assistant.text.segments.fitting import Place
from assistant.text.segments.left_alone import Reason
from assistant.text.segments.mail import find_borrowed
from assistant.text.segments.markup import Character
from assistant.text.segments.protected import Span
from assistant.text.segments.syntax import Syntax

_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_STYLING = re.compile("a|b|i|u|em|strong|mark|small|big|ins|span|font|dfn|bdi|bdo|o:p")
_TITLES = re.compile("h[1-6]|title|t[dh]|caption|figcaption|button|label|legend|summary|dt")
_CLOSED_BY_NEXT = ("p", "li", "td", "th", "tr", "dt", "dd")
# Elements whose content is kept: the kind of span that each is in a sentence, and the reason shown.
_KEPT: dict[str, tuple[str | None, Reason | None]] = {
    **dict.fromkeys(("script", "style", "pre", "template", "address"), (None, Reason.MARKUP)),
    **dict.fromkeys(("textarea", "select", "iframe", "object", "xml"), (None, Reason.MARKUP)),
    **dict.fromkeys(("code", "kbd", "samp", "var", "tt", "sub", "sup"), ("code", None)),
    **dict.fromkeys(("svg", "abbr", "cite", "time", "data", "ruby"), ("code", None)),
    **dict.fromkeys(("s", "del", "strike"), ("struck", Reason.STRUCK)),
    "math": ("code", Reason.MATHS),
    "q": ("quote", Reason.QUOTED),
}
_HIDDEN_STYLE = re.compile(r"display: *none|visibility: *hidden")
# The classes and ids that mail programs give.
_QUOTED = re.compile(r"gmail_(?:quote|attr)|moz-(?:cite-prefix|forward-container)|yahoo_quoted")
_SIGNATURE = re.compile(
    r"(?<!\S)(?:x_)*signature(?!\S)|(?:mail|moz|outlook)[\w-]{0,12}signature|moz-txt-sig",
    re.IGNORECASE,
)
_INDENT = re.compile(r"0(?:px)? 40px; ?border: ?(?:medium )?none")
_ENTITY = re.compile(r"&(?:#\d+|#[xX][\da-fA-F]+|[A-Za-z]\w{1,31});|&(?:nbsp|amp|lt|gt)|\u2060")
_PASSAGE = re.compile(r"[.!?](?:\s|&nbsp;)+\w|^\s*(?:\S+\s+){7}")
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True)
class _Element:
    name: str = ""
    start: int = 0
    place: Place = Place.BODY
    list_id: int | None = None
    reason: Reason | None = None
    is_gmail_quote: bool = False


@dataclass(frozen=True)
class _Event:
    start: int
    kind: str  # "open", "close", "words" or "other"
    name: str = ""
    attributes: tuple[tuple[str, str | None], ...] = ()


class _Parser(HTMLParser):
    """Lists what it meets with its offset. Each thing ends where the next one starts."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.events: list[_Event] = []
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        # The library fails on some marked sections, which browsers read as comments.
        self.feed(re.sub(r"<!\[(?!CDATA\[)", "<!x", text))
        self.close()

    def _note(self, kind: str, name: str = "", *attributes: tuple[str, str | None]) -> None:
        line, column = self.getpos()
        self.events.append(_Event(self._line_starts[line - 1] + column, kind, name, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("open", tag, *attrs)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("open" if _VOID.fullmatch(tag) else "other", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_data(self, data: str) -> None:
        if not self.events or self.events[-1].kind != "words":
            self._note("words")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def read_html(text: str) -> Structure:
    reader = _Reader(text)
    events = _Parser(text).events
    for event, end in zip(events, [*(e.start for e in events[1:]), len(text)], strict=False):
        reader.read(event, end)
    structure = reader.finish()

    # Outlook marks the message that is answered only by its header lines, as in plain text.
    lines = [line for block in structure.blocks for line in block.lines]
    marked = [block.reason for block in structure.blocks for _ in block.lines]
    shown = [" ".join(unescape(_TAG.sub("", text[start:end])).split()) for start, end in lines]
    found = find_borrowed(shown, [reason is Reason.QUOTED for reason in marked])
    reasons = [first or second for first, second in zip(marked, found, strict=True)]
    reason_at = {start: reason for (start, _), reason in zip(lines, reasons, strict=True)}
    return Structure(
        by_reason(structure.blocks, reason_at.get),
        [*structure.left_alone, *left_alone_lines(lines, reasons)],
    )


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._builder = Builder(text, Syntax.HTML)
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()  # of the open elements, by name
        # While inside an element that is kept: its depth, its kind of span, and the reason.
        self._kept: tuple[int, str | None, Reason | None] | None = None

    def read(self, event: _Event, end: int) -> None:
        if event.kind == "open" and not _VOID.fullmatch(event.name):
            if event.name in _CLOSED_BY_NEXT and self._open[-1].name == event.name:
                self._pop(event.start, event.start)
            self._push(event, end)
        elif event.kind == "close" and self._counts[event.name]:
            while self._open[-1].name != event.name:
                self._pop(event.start, event.start)
            self._pop(event.start, end)
        elif self._kept:
            return
        elif event.kind == "words":
            self._words(event.start, end)
        elif event.name == "br":
            self._builder.break_line(event.start, end)
        elif event.name in ("hr", "p"):
            self._builder.cut()
        else:
            self._builder.add(Span(event.start, end, "code" if event.name == "img" else "aside"))

    def finish(self) -> Structure:
        while len(self._open) > 1:
            self._pop(len(self._text), len(self._text))
        self._builder.cut()
        return self._builder.structure

    def _push(self, event: _Event, end: int) -> None:
        name, attributes = event.name, {key: value or "" for key, value in event.attributes}
        element = replace(self._open[-1], name=name, start=event.start, is_gmail_quote=False)
        if not self._kept and (kept := _kept_as(name, attributes)):
            self._kept = len(self._open), *kept
        elif not self._kept and _STYLING.fullmatch(name):
            self._builder.open(event.start, end, name)
        elif not self._kept:
            element = _block_element(element, attributes)
            self._builder.begin(element.place, element.list_id, element.reason)
        self._open.append(element)
        self._counts[name] += 1

    def _pop(self, start: int, end: int) -> None:
        """The range is that of the end tag, and empty if it was left out."""
        element = self._open.pop()
        self._counts[element.name] -= 1
        if self._kept:
            depth, kind, reason = self._kept
            if depth == len(self._open):
                self._kept = None
                if kind:
                    self._builder.add(Span(element.start, end, kind), reason)
                else:
                    self._builder.skip(element.start, end, reason or Reason.MARKUP)
        elif not _STYLING.fullmatch(element.name):
            if element.name == "blockquote" and self._open[-1].is_gmail_quote:
                self._end_gmail_quote(element.start)
            outer = self._open[-1]
            self._builder.begin(outer.place, outer.list_id, outer.reason)
        elif start < end:
            # Mail programs wrap whole passages in these, to give them a font.
            is_passage = element.name in ("span", "font") and _PASSAGE.search(
                _TAG.sub("", self._text[max(element.start, start - 500) : start])
            )
            self._builder.close(start, end, element.name, is_emphasis=not is_passage)

    def _end_gmail_quote(self, quotation_start: int) -> None:
        """Gmail's wrapper also holds the answers that are typed below and between its quotations.
        That of a forwarded message, which opens with a line of dashes, holds none."""
        wrapper = self._open.pop()
        is_forward = "-----" in self._text[wrapper.start : quotation_start]
        reason = wrapper.reason if is_forward else self._open[-1].reason
        self._open.append(replace(wrapper, reason=reason, is_gmail_quote=False))

    def _words(self, start: int, end: int) -> None:
        if tag := re.compile(r"<[A-Za-z/!?]").search(self._text, start, end):
            self._words(start, tag.start())  # The parser gives a tag that is not closed as words.
            self._builder.skip(tag.start(), end, Reason.MARKUP)
            return
        start += self._text.startswith("\ufeff", start, end)
        for entity in _ENTITY.finditer(self._text, start, end):
            self._builder.words(start, entity.start())
            start, character = entity.end(), unescape(entity[0])
            if character.isspace():
                self._builder.add(Span(*entity.span(), "space"))
            elif len(character) == 1 and character.isprintable():
                self._builder.add(Character(*entity.span(), "character", character))
            else:
                self._builder.add(Span(*entity.span(), "aside"))
        self._builder.words(start, end)


def _kept_as(name: str, attributes: dict[str, str]) -> tuple[str | None, Reason | None] | None:
    style = attributes.get("style", "").lower()
    is_inline = bool(_STYLING.fullmatch(name))
    if "hidden" in attributes or _HIDDEN_STYLE.search(style):
        return "aside" if is_inline else None, Reason.MARKUP
    if "line-through" in style:
        return "struck" if is_inline else None, Reason.STRUCK
    if is_inline and attributes.get("translate") == "no":
        return "code", None
    if name == "a" and "href" in attributes:
        return "link", None
    return _KEPT.get(name)


def _block_element(element: _Element, attributes: dict[str, str]) -> _Element:
    name, labels = element.name, f"{attributes.get('class', '')} {attributes.get('id', '')}"
    if (name == "blockquote" and not _is_indent(attributes)) or _QUOTED.search(labels):
        is_gmail_quote = name == "div" and "gmail_quote" in labels
        element = replace(element, reason=Reason.QUOTED, is_gmail_quote=is_gmail_quote)
    elif _SIGNATURE.search(labels):
        element = replace(element, reason=element.reason or Reason.SIGNATURE)
    if name in ("ul", "ol"):
        return replace(element, list_id=element.start)
    if name == "li" or (name == "p" and element.place is Place.ITEM):
        return replace(element, place=Place.ITEM)
    return replace(element, place=Place.HEADING if _TITLES.fullmatch(name) else Place.BODY)


def _is_indent(attributes: dict[str, str]) -> bool:
    """Gmail and Apple Mail indent the writer's own words with a blockquote that has no border."""
    return bool(_INDENT.search(attributes.get("style", "")))
