"""Carries lists, links and emphasis over the clipboard. In the editor they are Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtGui import QFont, QTextBlock, QTextDocument, QTextLayout

from ui.writing.positions import Positions

if TYPE_CHECKING:
    from markdown_it.rules_inline import StateInline

_BULLET = re.compile(r"^([ \t]*)[•◦▪] ", re.MULTILINE)
_FORMATTED = re.compile(r"<(?:[uo]l|a|em|strong)\b")
# These would take an ordinary message's indents, rules, "# of", paths and ampersands for markup.
_NOT_IN_MAIL = ("code", "heading", "lheading", "image", "reference", "entity", "escape")
_BEFORE, _AFTER = r"(?<=[^\W_]|\))", r"(?=[^\W_]|\()"
_WITHIN_WORD = re.compile(_BEFORE + _AFTER)
_TIMES_SIGN = re.compile(rf"{_BEFORE}\*+{_AFTER}")  # or any stars within a word
_CODE = re.compile(r"<pre\b|white-space:\s*pre\s*[;\"']")  # where bold is only highlighting
_LONGEST_TEXT, _LONGEST_HTML = 50_000, 300_000  # characters; more would stall the window
_IN_ADDRESS = "%/:?#@!$&*+,;="


def clipboard_data(text: str, *, formatted: bool = False) -> QMimeData:
    # Qt's own copy loses non-breaking spaces, and is slow because it also writes HTML and ODF.
    # An object made in Python crashes the program at exit if it is still on the clipboard, so
    # a model is asked to make one.
    maker = QStringListModel([""])
    data = maker.mimeData([maker.index(0)])
    data.clear()
    data.setText(text)
    # Without HTML, a plain message takes the font of the mail that it is pasted into.
    if formatted and len(text) <= _LONGEST_TEXT and _FORMATTED.search(html := as_html(text)):
        data.setHtml(f'<meta charset="utf-8">{html}')
    return data


def as_html(text: str) -> str:
    from markdown_it import MarkdownIt  # not needed at launch

    parser = MarkdownIt("commonmark", {"breaks": True, "html": False}).disable(_NOT_IN_MAIL)
    parser.inline.ruler.before("emphasis", "times_sign", _keep_times_sign)
    tokens = parser.parse(_BULLET.sub(r"\1- ", text))
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # or the answers to 1 and 4 would become 1 and 2
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _keep_times_sign(state: "StateInline", silent: bool) -> bool:
    """Markdown would make 2*3*4 into 234, with the 3 in italics."""
    if stars := _TIMES_SIGN.match(state.src, state.pos):
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)


def with_markdown(text: str, html: str) -> str:
    """`text`, with the list items, links and emphasis that only `html`, its twin, shows.

    Nothing of `text` is removed or moved.
    """
    if len(html) > _LONGEST_HTML or _CODE.search(html):
        return text
    document = QTextDocument()
    document.setHtml(html)
    searched, reached, insertions = text.replace("\u00a0", " "), 0, []
    block = document.begin()
    while block.isValid():
        marker = _list_marker(block)
        for words, opening, closing in _runs(block):
            if (start := searched.find(words, reached)) < 0:
                continue
            reached, lead = start + len(words), text[text.rfind("\n", 0, start) + 1 : start]
            if marker and not lead.strip():
                insertions.append((start, marker))
            cuts_word = _WITHIN_WORD.match(text, start) or _WITHIN_WORD.match(text, reached)
            if cuts_word and opening.startswith("*"):
                opening = ""  # Stars there would be copied out as stars.
            if opening and not lead.endswith(("*", "_", "[", "# ")):
                insertions += (start, opening), (reached, closing)
            marker = ""
        block = block.next()
    ends = [0, *(place for place, _ in insertions)]
    pieces = (text[end:place] + mark for end, (place, mark) in zip(ends, insertions, strict=False))
    return "".join(pieces) + text[ends[-1] :]


def _list_marker(block: QTextBlock) -> str:
    if not (items := block.textList()):
        return ""
    return f"{items.itemNumber(block) + 1}. " if items.itemText(block)[:1].isalnum() else "- "


def _runs(block: QTextBlock) -> Iterator[tuple[str, str, str]]:
    """Words that are formatted alike, with the Markdown that goes before and after them."""
    whole = block.text().replace("\u00a0", " ")
    offset_at = Positions(whole).offset_at
    for (stars, link), group in groupby(block.textFormats(), _markup):
        ranges = list(group)
        run = whole[offset_at(ranges[0].start) : offset_at(ranges[-1].start + ranges[-1].length)]
        for words in filter(None, map(str.strip, run.splitlines())):
            if link and words.rstrip("/") not in link:
                yield words, f"[{stars}", f"{stars}]({quote(link, safe=_IN_ADDRESS)})"
            else:
                yield words, stars, stars


def _markup(run: QTextLayout.FormatRange) -> tuple[str, str]:
    stars = (
        "**" * (run.format.fontWeight() >= QFont.Weight.DemiBold) + "*" * run.format.fontItalic()
    )
    link = run.format.anchorHref()
    return stars, link if link.startswith(("http:", "https:", "mailto:")) else ""
