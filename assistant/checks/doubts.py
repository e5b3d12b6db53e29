"""Warnings that are no failure: slang left in, and signs that the meaning has drifted."""

from wordfreq import zipf_frequency

from assistant.checks.corrections import markers
from assistant.checks.informal import informal_words, is_informal_word
from assistant.checks.lists import dictionary
from assistant.checks.negation import may_be_ironic
from assistant.checks.slang import reading, slang
from assistant.checks.words import Line
from assistant.results import Notice

# Preservation is near a half when only one text entails the other, and near 0 when neither does.
_ONE_WAY, _NEITHER_WAY = 0.6, 0.15
_EVERYDAY = 4.7  # on the Zipf scale; "get" and "thing" are above it, and a rewrite may drop them
_STEM = 4  # letters
_MANY_NEW = 3  # words; a formal rewrite brings in one or two of its own


def doubts(source: str, candidate: str, preservation: float) -> tuple[Notice, ...]:
    """Both are one masked line, as for `facts.check`."""
    left = dict.fromkeys(informal_words(candidate))
    notices = [Notice("informal", f"still says “{words}”") for words in left]
    if preservation < _ONE_WAY and (drift := _drift(Line(source), Line(candidate), preservation)):
        notices.append(Notice("meaning", drift))
    return tuple(notices)


def _drift(source: Line, candidate: Line, preservation: float) -> str:
    """A middling score alone is common in good rewrites, and so is a word replaced."""
    if may_be_ironic(source):
        return "takes this for sarcasm" if preservation < _NEITHER_WAY else ""
    if lost := _specific_to(source, candidate):
        return f"may have lost {_quoted(lost)}"
    if len(new := _specific_to(candidate, Line(reading(source, candidate)))) >= _MANY_NEW:
        return f"may have added {_quoted(new)}"
    return "may not mean the same" if preservation < _NEITHER_WAY else ""


def _specific_to(line: Line, other: Line) -> list[str]:
    """Words that only `line` has, which are neither slang nor everyday: "vestry"."""
    # What comes before a spoken correction may have been taken back.
    start = max((span.stop for span in markers(line)), default=0)
    informal = {at for term in slang(line) for at in range(term.first, term.stop)}
    stems = {_stem(word) for word in other.vocabulary}
    found = (
        token.text
        for at, token in enumerate(line.tokens[start:], start)
        if at not in informal and _is_specific(token.word) and _stem(token.word) not in stems
    )
    return list(dict.fromkeys(found))


def _is_specific(word: str) -> bool:
    if len(word) < _STEM or word not in dictionary() or is_informal_word(word):
        return False
    return not word.endswith("ly") and zipf_frequency(word, "en") < _EVERYDAY


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def _quoted(words: list[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
