"""Puts back a name, figure, placeholder or term that a draft miscopied: "Nora" for "noor"."""

import re
from functools import partial

from assistant.text.words.line import PLACEHOLDER, Line, line_of
from assistant.text.words.lists import dictionary, rare_words
from assistant.text.words.proper_names import proper_names
from assistant.text.words.spelling import frequency, likeness

_LEAST_LIKENESS = 0.6
_INFLECTION = re.compile(r"(?:i?e[ds]|y?ing?|[esy])$")


def mended(source: str, draft: str) -> str:
    """`draft` with each such word of its own replaced by the like word that it lost."""
    before, after = line_of(source), line_of(draft)
    for lost, added in zip(_exact_words(before, after), _exact_words(after, before), strict=True):
        for new in added:
            old = max(lost, key=lambda word: likeness(word, new), default=None)
            if old and likeness(old, new) >= _LEAST_LIKENESS:
                lost.remove(old)
                draft = _put_back(old, new, draft)
    return draft


def with_terms_as_typed(source: str, draft: str) -> str:
    """`draft` with each word that does not exist replaced by the like word that it lost. A word
    outside the dictionary may be a typo to mend, but never into another such word."""
    before, after = line_of(source), line_of(draft)
    lost = _strange_words(before, after)
    for new in _strange_words(after, before) if lost else []:
        old = max(lost, key=partial(likeness, new))
        is_miscopied = likeness(old, new) >= _LEAST_LIKENESS and _stem(old) != _stem(new)
        if is_miscopied and new.lower() not in rare_words() and not frequency(new):
            draft = _put_back(old, new, draft)
    return draft


def _put_back(old: str, new: str, draft: str) -> str:
    typed = old.title() if old.islower() and old[0].isalpha() and new.istitle() else old
    return re.sub(rf"(?<!\w){re.escape(new)}(?!\w)", typed, draft)


def _stem(word: str) -> str:
    return _INFLECTION.sub("", word.lower())


def _strange_words(line: Line, other: Line) -> list[str]:
    """Those that neither `other` nor the dictionary has."""
    return [
        token.text
        for token in line.tokens
        if token.word.isalpha()
        and token.word not in other.vocabulary
        and dictionary().isdisjoint((token.word, token.word.title(), token.word.upper()))
    ]


def _exact_words(line: Line, other: Line) -> tuple[list[str], ...]:
    """The placeholders, the figures and the names that only `line` has."""
    own = list(dict.fromkeys(t.text for t in line.tokens if t.word not in other.vocabulary))
    names = {name.text for name in proper_names(line) if name.firm}
    return (
        [text for text in own if PLACEHOLDER.fullmatch(text)],
        [text for text in own if text[0] != "[" and any(map(str.isdecimal, text))],
        [text for text in own if text in names],
    )
