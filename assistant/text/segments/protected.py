"""Finds the spans of plain text that must come back byte for byte."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from assistant.text.segments.paths import EXTENSIONS, is_relative_path, path_end, path_start
from assistant.text.segments.quotes import find_quotes

# Stands in for each character of a span already set aside, so that offsets stay the same.
HIDDEN = "\ufffc"

_TAIL = rf'[^\s<>"“”`—{HIDDEN}]'
# A form that scans a run of characters may begin only where the run does, which keeps time linear.
_FORMS = {
    "code": (
        r"`[^`]+`|<\|\w+\|>|\[[A-Za-z]+\d+\]|</?\d+>|\{\{[^{}]+\}\}|\{%[^{}]+%\}"
        r"|(?<![\w\\])\\[A-Za-z]+(?:\{[^{}]*\})+"
        r"|\$\{\w+\}|\$[A-Z][A-Z_]+\b|(?<![^\s(])--[a-z][a-z-]*=[^\s,]+"
        r"|\b__(?:init|main|name|file|all|repr|str|dict|pycache)__(?!\.\w)"
        # Ticks, crosses, boxes, stars, warnings and traffic lights say something.
        r"|(?:[✅✓✔❌❎✖✗✘☐☑☒★☆⭐⚠⛔🚫🔴🟠🟡🟢🔵🟣]\ufe0f?)+"
    ),
    "email": r"(?<![\w.+-])(?:mailto:)?[\w.+-]+(?:'[\w.+-]+)?@[\w-]+(?:\.[\w-]+)+",
    "link": (
        rf"(?<![^\W_])(?i:[a-z][a-z0-9+]{{0,15}}://|www\.|localhost:(?=\d)){_TAIL}+"
        r"|(?<![\w.-])(?:[\w-]+\.)+"
        rf"(?:(?:com|org|net|edu|gov|io|dev|ai|co\.uk|ac\.uk)\b(?:\.[a-z]{{2}}\b)?(?::\d+)?"
        rf"(?:/{_TAIL}*|\?\w{_TAIL}*)?|(?:app|co|ly|me|gg|be|us|uk|de|fr|eu|ca|tv|gl)/{_TAIL}+)"
        rf"|(?<![\w.])\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?::\d+)?(?:/{_TAIL}*)?(?!\w|\.\d)"
    ),
    "path": (
        rf"(?<![^\s(\[*_'‘\"“])(?:(?:~|\.\.?)[/\\]|/[\w.-]+/|\\\\(?=\w)|%\w+%\\"
        rf"|\w{{2,}}+\\(?=\w\w)){_TAIL}+|\b[A-Za-z]:(?:\\|/(?=\w)){_TAIL}*"
    ),
    "file": (
        rf"(?<![\w./\\~-])[\w./\\~-]*\w\.(?:{EXTENSIONS}|{EXTENSIONS.upper()})(?![^\W_])(?::\d+)*"
        r"|(?<![^\s(])\.(?:env|git\w*|\w+rc|ssh)\b(?![./]\w)"
    ),
    "name": r"(?<![\w@#&])[@#][^\W\d](?:[\w.-]*\w)?|(?<![^\s(])/?[ru]/(?!(?:or|and)\b)\w{3,}",
    "relative": rf"(?<![^\s(\[*_'‘\"“])[^\W\d_][\w.-]++/\w{_TAIL}*",
}
_PROTECTED = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _FORMS.items()))
_BRACKETS = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: str


def find_protected(text: str) -> list[Span]:
    """Code, quoted speech, addresses, links, paths and handles, in order and not overlapping."""
    spans: list[Span] = []
    position = 0
    while match := _PROTECTED.search(text, position):
        kind, (start, position) = str(match.lastgroup), match.span()
        if kind in ("path", "relative"):
            position = path_end(text, start, position)
            if kind == "relative" and not is_relative_path(text[start:position]):
                position = start + 1
                continue
            kind = "file"
        if kind == "file":
            start = path_start(text, start, spans[-1].end if spans else 0)
        spans.append(_trimmed(text, Span(start, position, kind)))
    quotes = [Span(start, end, "quote") for start, end in find_quotes(hide(text, spans))]
    return merge(spans + quotes)


def merge(spans: Iterable[Span]) -> list[Span]:
    """In order, with spans that overlap made one, of the kind of the first."""
    merged: list[Span] = []
    longest_first = sorted(spans, key=attrgetter("end"), reverse=True)
    for span in sorted(longest_first, key=attrgetter("start")):
        if not merged or span.start >= merged[-1].end:
            merged.append(span)
        elif span.end > merged[-1].end:
            merged[-1] = Span(merged[-1].start, span.end, merged[-1].kind)
    return merged


def hide(text: str, spans: Iterable[Span], filler: str = HIDDEN) -> str:
    """`text` at the same length, with `spans` (in order, not overlapping) overwritten."""
    pieces: list[str] = []
    position = 0
    for span in spans:
        pieces += (text[position : span.start], filler * (span.end - span.start))
        position = span.end
    return "".join(pieces) + text[position:]


def _trimmed(text: str, span: Span) -> Span:
    """Without the sentence's own punctuation. A bracket opened inside a link belongs to it."""
    kind, found = span.kind, text[span.start : span.end]
    end = len(found)
    if kind in ("link", "file"):
        spare = {
            close: found.count(close) - found.count(open_) for close, open_ in _BRACKETS.items()
        }
        while end > 1 and (found[end - 1] in ".,;:!?'’*_~…" or spare.get(found[end - 1], 0) > 0):
            end -= 1
            spare[found[end]] = spare.get(found[end], 0) - 1
    return Span(span.start, span.start + end, kind)
