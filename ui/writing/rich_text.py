"""Carries lists, links and emphasis over the clipboard. In the editor they are Markdown."""

import re

from PySide6.QtCore import QMimeData, QStringListModel

_BULLET = re.compile(r"^([ \t]*)[•◦▪] ", re.MULTILINE)
_FORMATTED = re.compile(r"<(?:[uo]l|a|em|strong|h\d)\b")
# These would take an ordinary message's indents, rules, paths and ampersands for markup.
_NOT_IN_MAIL = ("code", "lheading", "image", "reference", "entity", "escape")


def clipboard_data(text: str, *, formatted: bool = False) -> QMimeData:
    # Qt's own copy loses non-breaking spaces, and is slow because it also writes HTML and ODF.
    # An object made in Python crashes the program at exit if it is still on the clipboard, so
    # a model is asked to make one.
    maker = QStringListModel([""])
    data = maker.mimeData([maker.index(0)])
    data.clear()
    data.setText(text)
    # Without HTML, a plain message takes the font of the mail that it is pasted into.
    if formatted and _FORMATTED.search(html := as_html(text)):
        data.setHtml(f'<meta charset="utf-8">{html}')
    return data


def as_html(text: str) -> str:
    from markdown_it import MarkdownIt  # not needed at launch

    parser = MarkdownIt("commonmark", {"breaks": True, "html": False}).disable(_NOT_IN_MAIL)
    html: str = parser.render(_BULLET.sub(r"\1- ", text))
    return html
