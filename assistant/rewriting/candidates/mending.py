"""Puts back a name, figure or placeholder that a draft miscopied: "Nora" for "noor"."""

import re

from assistant.text.words.line import PLACEHOLDER, Line, line_of
from assistant.text.words.proper_names import proper_names
from assistant.text.words.spelling import likeness

_LEAST_LIKENESS = 0.6


def mended(source: str, draft: str) -> str:
    """`draft` with each such word of its own replaced by the like word that it lost."""
    before, after = line_of(source), line_of(draft)
    for lost, added in zip(_exact_words(before, after), _exact_words(after, before), strict=True):
        for new in added:
            old = max(lost, key=lambda word: likeness(word, new), default=None)
            if old and likeness(old, new) >= _LEAST_LIKENESS:
                lost.remove(old)
                typed = old.title() if old.islower() and old[0].isalpha() and new.istitle() else old
                draft = re.sub(rf"(?<!\w){re.escape(new)}(?!\w)", typed, draft)
    return draft


def _exact_words(line: Line, other: Line) -> tuple[list[str], ...]:
    """The placeholders, the figures and the names that only `line` has."""
    own = list(dict.fromkeys(t.text for t in line.tokens if t.word not in other.vocabulary))
    names = {name.text for name in proper_names(line) if name.firm}
    return (
        [text for text in own if PLACEHOLDER.fullmatch(text)],
        [text for text in own if text[0] != "[" and any(map(str.isdecimal, text))],
        [text for text in own if text in names],
    )
