"""Finds the spans of plain text that must come back byte for byte."""

import re
from dataclasses import dataclass

_END = r"""[^\s<>".,;:!?'”’)\]*_]"""
_EXTENSIONS = (
    "pdf|docx?|xlsx?|pptx?|csv|tsv|txt|md|json|ya?ml|toml|xml|html?|css|jsx?|tsx?|py|go|rs|java|"
    "cpp|sh|sql|log|zip|gz|tar|png|jpe?g|gif|svg|mp[34]|wav|ipynb|tex|bib|ini|cfg|conf|env|exe"
)
_PATTERNS = {
    "code": r"`[^`]+`|<\|\w+\|>|\[[a-z]+\d+\]|</?\d+>",
    "quote": r'(?<![\w"])"[^"\s][^"]*"|“[^“”]+”',
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "link": (
        rf"\b(?:[a-z][a-z0-9+]*://|www\.)[^\s<>\"]*{_END}"
        rf"|(?<![\w.-])(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|co\.uk)\b(?:/[^\s<>\"]*{_END})?"
    ),
    "file": (
        rf"(?<![\w./\\~-])[\w./\\~-]*\w\.(?:{_EXTENSIONS})\b"
        rf"|(?<!\S)(?:~|\.\.?)?/[\w.-]+/[^\s]*{_END}|\b[A-Za-z]:\\[^\s]*{_END}"
    ),
    "name": r"(?<![\w@#&])[@#][^\W\d](?:[\w.-]*\w)?",
}
_PROTECTED = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _PATTERNS.items()))


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: str


def find_protected(text: str) -> list[Span]:
    """Code, quoted speech, addresses, links, paths and handles, in order and not overlapping."""
    return [Span(*match.span(), str(match.lastgroup)) for match in _PROTECTED.finditer(text)]
