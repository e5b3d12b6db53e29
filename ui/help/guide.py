"""The guide and the list of keys, shown without a browser or a connection."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QMenuBar,
    QTextBrowser,
    QVBoxLayout,
)

from assistant.paths import DOCS
from ui.buttons import Button
from ui.colours import colours
from ui.widgets import command, keys, scaled, slim_scroll_bar

_KEYS_PAGE = QUrl("about:keys")
_PICTURE_WIDTH = 640  # pixels
_STYLE = """
h1, h2, h3 {{ margin-top: 18px; margin-bottom: 8px; }}
p, li {{ line-height: 120%; }}
a {{ color: {link}; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 10px; }}
td, th {{ border-bottom: 1px solid {border}; padding: 5px 14px 5px 0; text-align: left; }}
pre {{ white-space: pre-wrap; }}
"""


def keys_page(menu_bar: QMenuBar) -> str:
    """Read from the menus, so that it cannot go out of date."""
    rows = []
    for title in sorted(menu_bar.actions(), key=lambda title: title.iconText() != "Rewrite"):
        if commands := list(_with_keys(title)):
            rows.append(f"<tr><td colspan=2><h3>{escape(title.iconText())}</h3></td></tr>")
        for action in commands:
            shortcuts = dict.fromkeys(keys(each) for each in action.shortcuts() if _is_typed(each))
            cells = action.iconText().removesuffix("…"), " or ".join(list(shortcuts)[:2])
            rows.append(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>")
    return f"<h1>Keys</h1><table width=100%>{''.join(rows)}</table>"


def _with_keys(action: QAction) -> Iterator[QAction]:
    if menu := QMenu.menuInAction(action):
        for each in menu.actions():
            yield from _with_keys(each)
    elif action.shortcuts():
        yield action


def _is_typed(shortcut: QKeySequence) -> bool:
    """Qt also knows keys that few keyboards have, such as "Undo", F16 and Ins."""
    text = shortcut.toString()
    is_chord = "+" in text and not text.endswith(("Ins", "Del", "Backspace"))
    return is_chord or text == "Esc" or text in (f"F{number}" for number in range(1, 13))


class _Pages(QTextBrowser):
    def __init__(self, menu_bar: QMenuBar) -> None:
        super().__init__(openLinks=False)
        self._menu_bar = menu_bar
        self.setAccessibleName("Page")
        self.setFont(scaled(self.font(), 1.1))
        slim_scroll_bar(self)
        self.document().setDocumentMargin(24)
        self.anchorClicked.connect(self.follow)
        self._restyle()

    def follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        else:
            # Qt's own Markdown has no anchors on headings, and takes no style sheet.
            self.setSource(self.source().resolved(link), QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if name == _KEYS_PAGE:
            return keys_page(self._menu_bar)
        path = Path(self.source().resolved(QUrl(name)).toLocalFile())
        if kind == QTextDocument.ResourceType.ImageResource.value:
            picture = QImage(str(path))
            width = min(picture.width(), round(_PICTURE_WIDTH * self.devicePixelRatio()))
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(max(1, width / _PICTURE_WIDTH))
            return picture
        try:
            return _as_html(path.read_text("utf-8"))
        except OSError:
            return f"<p>The page “{escape(path.name)}” is not installed with Inkshift.</p>"

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()
            self.reload()

    def _restyle(self) -> None:
        shades = colours(self.palette())
        sheet = _STYLE.format(link=shades.link.name(), border=shades.border.name())
        self.document().setDefaultStyleSheet(sheet)


def _as_html(markdown: str) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown)
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open":
            words = "".join(each for each in content.content if each.isalnum() or each in " -_")
            opening.attrSet("id", words.lower().replace(" ", "-"))
    return str(parser.renderer.render(tokens, parser.options, {}))


class Guide(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Inkshift Help")
        self.pages = _Pages(window.menuBar())
        back = command(self, "Back", QKeySequence.StandardKey.Back)
        back.setEnabled(False)
        contents, keys_list = command(self, "Guide"), command(self, "Keys")
        close = command(self, "Close")
        self.addAction(back)
        row = QHBoxLayout()
        for action, icon, slot in (
            (back, "chevron-left", self.pages.backward),
            (contents, "", self.show_contents),
            (keys_list, "", self.show_keys),
            (close, "", self.reject),
        ):
            action.triggered.connect(slot)
            row.addWidget(button := Button(action, action.text(), icon))
            button.setAutoDefault(False)
        row.insertStretch(row.count() - 1)
        self.pages.backwardAvailable.connect(back.setEnabled)
        layout = QVBoxLayout(self)
        layout.addLayout(row)
        layout.addWidget(self.pages)
        self.pages.setFocus()
        self.resize(QSize(780, 600).boundedTo(self.screen().availableSize()))

    def show_contents(self) -> None:
        self.pages.follow(QUrl.fromLocalFile(DOCS / "guide" / "index.md"))

    def show_keys(self) -> None:
        self.pages.follow(_KEYS_PAGE)
