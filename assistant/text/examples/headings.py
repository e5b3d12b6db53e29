"""What the heading of a column says of the texts under it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.text.examples.table import MOST_COLUMNS, Row

_TOP = 30  # rows, among which a header may be

# Headings that go together, and so outrank a column such as "source" for where a text came from.
COUPLES = (
    ("source", "target"),
    ("src", "tgt"),
    ("before", "after"),
    ("input", "output"),
    ("prompt", "completion"),
    ("old", "new"),
    ("informal", "formal"),
)
_SOURCES = "source src before input prompt draft raw unedited user vorher avant antes prima"
_TARGETS = (
    "target tgt trg after output completion new rewrite rewritten revised revision edited final "
    "styled stylised stylized restyled response chosen result corrected correction improved "
    "desired expected preferred assistant nachher après apres después despues depois dopo"
)
# These may be either side: "original" is the target in a file of Shakespeare.
_LIKELY_SOURCES = (
    "original orig old informal casual neutral plain normal modern english from ai wrote typed"
)
_LIKELY_TARGETS = (
    "formal reference ref paraphrase translation to out want good better correct right simple "
    "simplified short concise polite diplomatic friendly professional academic confident archaic"
)
_NOUNS = {"text", "sentence", "phrase", "message"}  # Alone, one is likely to be the source.
_FILLERS = _NOUNS | {"my", "your", "the", "in", "what", "i", "version", "style", "column"}
_FILLERS |= {"edit", "editing", "rewriting"}
_ASIDE = re.compile(
    r"\b(id|note|comment|remark|author|date|time|tag|topic|category|label|url|lang|language)s?\b"
)
_NUMBERED = re.compile(r"(col|column|field|text|sentence)? ?([0-9]|[abc])")


@dataclass(frozen=True)
class Role:
    word: str
    is_source: bool
    is_certain: bool


_ROLES = {
    word: Role(word, is_source, is_certain)
    for words, is_source, is_certain in (
        (_SOURCES, True, True),
        (_TARGETS, False, True),
        (_LIKELY_SOURCES, True, False),
        (_LIKELY_TARGETS, False, False),
    )
    for word in words.split()
}


def _words(heading: str) -> list[str]:
    plain = re.sub(r"(?<=\S)\s*[(\[].*", "", unicodedata.normalize("NFKC", heading[:80]))
    return re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).casefold())


def role_of(heading: str) -> Role | None:
    """None for a heading that names neither side, and for a sentence that holds such a word."""
    words = [word if word in _ROLES else word.removesuffix("s") for word in _words(heading)]
    telling = [word for word in words if word not in _FILLERS and not word.isdigit()]
    if not telling:
        return Role("text", True, False) if len(words) == 1 and words[0] in _NOUNS else None
    if heading.endswith((".", "!", "?")) or not all(word in _ROLES for word in telling):
        return None
    return max((_ROLES[word] for word in telling), key=lambda role: role.is_certain)


def is_aside(heading: str) -> bool:
    return bool(_ASIDE.search(" ".join(_words(heading))))


def is_numbered(heading: str) -> bool:
    """Such as "Column1", which says no more than no heading does."""
    return bool(_NUMBERED.fullmatch(" ".join(_words(heading))))


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the first row that names both sides."""
    for index, row in enumerate(rows[:_TOP]):
        roles = filter(None, map(role_of, row.cells[:MOST_COLUMNS]))
        if len({role.is_source for role in roles}) == 2:
            return index
    return None
