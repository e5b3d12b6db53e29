"""Warnings that are no failure: slang left in, and signs that the meaning has drifted."""

from collections.abc import Callable, Set
from difflib import SequenceMatcher

from wordfreq import zipf_frequency

from assistant.results import Notice
from assistant.rewriting.checks.negation import may_be_ironic
from assistant.text.words.corrections import takes_back
from assistant.text.words.informal import informal_words, is_informal_word
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases
from assistant.text.words.slang import reading, slang

# Preservation is near a half when only one text entails the other, and near 0 when neither does.
_ONE_WAY, _NEITHER_WAY = 0.6, 0.15
_EVERYDAY = 4.7  # on the Zipf scale; "get" and "thing" are above it, and a rewrite may drop them
_STEM = 4  # letters
_MANY_NEW = 2  # words; a formal rewrite brings in one of its own


def meaning_warnings(
    source: str,
    candidate: str,
    preservation: float,
    *,
    informal: bool = False,
    direct: bool = False,
    may_stay: Callable[[str], bool] = lambda words: False,
) -> tuple[Notice, ...]:
    """Both are one masked line, as for `facts.check`. An `informal` style may keep slang, and a
    `direct` one may drop what only softens."""
    found = [] if informal else informal_words(candidate)
    left = dict.fromkeys(words for words in found if not may_stay(words))
    notices = [Notice("informal", f"still says “{words}”") for words in left]
    if preservation < _ONE_WAY and (
        drift := _drift(Line(source), Line(candidate), preservation, direct=direct)
    ):
        notices.append(Notice("meaning", drift))
    return tuple(notices)


def _drift(source: Line, candidate: Line, preservation: float, *, direct: bool) -> str:
    """A middling score alone is common in good rewrites, and so is a word replaced."""
    if may_be_ironic(source):
        return "takes this for sarcasm" if preservation < _NEITHER_WAY else ""
    if takes_back(source):
        return ""  # The score holds a speaker to what they took back.
    plain = Line(reading(source, candidate))
    before, excused = (source, _softening(source)) if direct else (plain, set())
    if lost := _unanswered(before, candidate, excused):
        return f"may have lost {_quoted(lost)}"
    if len(new := _unanswered(candidate, plain)) >= _MANY_NEW:
        return f"may have added {_quoted(new)}"
    # A timid sentence and its direct form often entail each other neither way.
    return "may not mean the same" if preservation < _NEITHER_WAY and not excused else ""


def _softening(line: Line) -> set[int]:
    kinds = ("hedges", "doubts", "apologies", "timid")
    return {at for kind in kinds for at in phrases("stance", kind).covered(line)}


def _unanswered(line: Line, other: Line, excused: Set[int] = frozenset()) -> list[str]:
    """Words of `line` that are neither slang nor everyday, where `other` has too little in their
    place to have reworded them. A stretch with an `excused` word in it may go."""
    stems, others = ([_stem(word) for word in side.words] for side in (line, other))
    stretches = SequenceMatcher(None, stems, others, autojunk=False).get_opcodes()
    informal = {at for term in slang(line) for at in range(term.first, term.stop)}
    found = (
        line.tokens[at].text
        for _, first, stop, start, end in stretches
        if _size(line, first, stop) >= _size(other, start, end) * 2 + 1
        and excused.isdisjoint(range(first, stop))
        for at in range(first, stop)
        if at not in informal and _is_specific(line.words[at]) and stems[at] not in others
    )
    return list(dict.fromkeys(found))


def _size(line: Line, first: int, stop: int) -> int:
    return sum(map(str.isalnum, line.words[first:stop]))


def _is_specific(word: str) -> bool:
    if len(word) < _STEM or word not in dictionary() or is_informal_word(word):
        return False
    return not word.endswith("ly") and zipf_frequency(word, "en") < _EVERYDAY


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def _quoted(words: list[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
