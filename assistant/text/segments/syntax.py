"""Tells which markup a text is written in, from its file's name or from the text itself."""

import re
from enum import Enum, auto
from pathlib import PurePath


class Syntax(Enum):
    PLAIN = auto()  # read as Markdown too, since people type its lists and emphasis anywhere
    MARKDOWN = auto()
    LATEX = auto()
    HTML = auto()
    MAIL = auto()  # the text parts of an e-mail file, each under one of `PART_LABELS`

    @property
    def has_tags(self) -> bool:
        """Whether a parser finds its inline markup, and a rewrite must escape some characters."""
        return self in (Syntax.LATEX, Syntax.HTML)


PART_LABELS = {
    Syntax.PLAIN: "======== The message as plain text ========\n",
    Syntax.HTML: "======== The message as HTML ========\n",
}
SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), Syntax.MARKDOWN),
    **dict.fromkeys((".tex", ".ltx", ".latex"), Syntax.LATEX),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Syntax.HTML),
}

_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html\b)", re.IGNORECASE)
_OPENING_TAG = re.compile(
    r"\s*<(?:head|body|meta|div|p|h[1-6]|ul|ol|li|table|section|article|main|blockquote)[\s>]",
    re.IGNORECASE,
)
_LATEX_START = re.compile(r"(?:\s|%.*+)*+\\(?:documentclass|begin\{document\})")
# Commands that have no use in a formula, so Markdown with maths holds none of them.
_LATEX_COMMAND = re.compile(
    r"(?<![\w\\`:]{2})\\(?:item\b|(?:documentclass|usepackage|chapter|(?:sub)*section|paragraph"
    r"|(?:auto|paren|text)?cite[a-z]*|(?:auto|eq|page|[cC])?ref|emph|footnote|caption|input)\*?[\[{]"
    r"|begin\{(?:document|abstract|itemize|enumerate|figure|table|theorem|proof|frame))"
    r"|\w\\(?:footnote|cite[a-z]*)[\[{]|\d\\% [a-z]{2}|^% .*\n(?:.*\n){0,9}?.*\\[a-z]+\{",
    re.MULTILINE,
)
_MARKDOWN_OR_MAIL = re.compile(r"^(?:```|~~~|#{1,6} |> )|\]\(http", re.MULTILINE)
_DOLLARS = re.compile(r"\$\$[^$]*\$\$|(?<!\\)\$[^$\n]*\$|`[^`\n']+`")
_STYLED = re.compile(r"\\text(?:bf|it|tt|sc)\{")


def named_syntax(name: str) -> Syntax | None:
    return SUFFIXES.get(PurePath(name).suffix.lower())


def guess_syntax(text: str) -> Syntax:
    """For a text that was typed, pasted or piped, or whose file's name does not say."""
    text = text.removeprefix("\ufeff")
    if _PAGE.match(text):
        return Syntax.HTML
    if _LATEX_START.match(text):
        return Syntax.LATEX
    if _MARKDOWN_OR_MAIL.search(text):
        return Syntax.PLAIN
    if _OPENING_TAG.match(text) and text.rstrip().endswith(">"):
        return Syntax.HTML
    if "\\" in text:
        words = _DOLLARS.sub(" ", text)
        if _LATEX_COMMAND.search(words) or _STYLED.search(words):
            return Syntax.LATEX
    return Syntax.PLAIN
