"""Tells a misspelling from a name or a technical term, which Harper's dictionary also lacks."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from wordfreq import zipf_frequency

from assistant.text.words.lists import dictionary, rare_names, rare_words

_WORD = re.compile(r"[A-Za-z][a-z]{2,}(?:['’][a-z]+)?")
_PREFIXED = re.compile(
    r"(?:anti|auto|bi|co|de|hyper|inter|intra|macro|meta|micro|mini|mis|mono|multi|neo|non|over"
    r"|poly|post|pre|pseudo|re|semi|sub|super|tri|under|uni|un(?=.{5}))(.{4,})"
)
_SUFFIXED = re.compile(r"(.{5,}?)(?:ness|i[sz](?:e[sd]?|ing|ation))")
_SHORTEST_PART = 4  # letters in each half of a compound

# On the Zipf scale, where 3 is once in a million words and each step is ten times as often.
_IN_USE = 1.0
_NAME_IN_USE = 2.0
_WIDELY_USED = 3.2
_COMMON = 4.0
_EVERYDAY = 5.0
_FAR_COMMONER = 1.3

# The share of their letters that two words have in common.
_RELATED = 0.6
_ALIKE = 0.8
_NEARLY_SAME = 0.85


def corrections(word: str, suggestions: Sequence[str], *, opens_sentence: bool) -> list[str] | None:
    """The plausible `suggestions`, likeliest first, or None if `word` is probably meant so."""
    lower = word.lower()
    is_known = _is_known(re.sub("['’]s$", "", word)) or lower in rare_words()
    if is_known or not _WORD.fullmatch(word) or _frequency(lower) >= _WIDELY_USED:
        return None
    plausible = [fix for fix in dict.fromkeys(suggestions) if _is_plausible(lower, fix)]
    plausible.sort(key=lambda fix: -_likelihood(lower, fix))
    slips = [fix for fix in plausible if _is_slip(lower, fix)]
    if not word.islower():
        return _misspelt_name(lower, slips, opens_sentence) or None
    if _is_coined(lower):
        return [fix for fix in slips if _is_sure(lower, fix)] or None
    return slips or (plausible if _frequency(lower) < _IN_USE else None)


def is_misspelling_of(word: str, fix: str) -> bool:
    """As "goverment" is of "government", and "govt" is not."""
    return word.isalpha() and not _is_known(word) and _likeness(word.lower(), fix) >= _NEARLY_SAME


def is_common(word: str) -> bool:
    return _frequency(word) >= _COMMON


def _is_known(word: str) -> bool:
    return word in dictionary() or word.lower() in dictionary()


def _misspelt_name(word: str, slips: Sequence[str], opens_sentence: bool) -> list[str]:
    """A word with a capital is a name, unless it is very near to a common word that has one."""
    return [
        fix
        for fix in (() if word in rare_names() or _frequency(word) >= _NAME_IN_USE else slips)
        if (opens_sentence or fix.lower() not in dictionary())
        and _is_sure(word, fix)
        and (word[-1] == fix[-1] or sorted(word) == sorted(fix.lower()))  # names vary at the end
    ]


def _is_coined(word: str) -> bool:
    """Whether it is made of known parts, as "subword", "modularize" and "treebank" are."""
    stems = [parts[1] for form in (_PREFIXED, _SUFFIXED) if (parts := form.fullmatch(word))]
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return not dictionary().isdisjoint(stems) or any(
        word[:at] in dictionary() and word[at:] in dictionary() for at in cuts
    )


def _is_plausible(word: str, fix: str) -> bool:
    if " " in fix:  # Most long words can be cut into two rare ones.
        return min(map(_frequency, fix.split())) >= _EVERYDAY
    return _likeness(word, fix) >= _RELATED and not fix.endswith("'s")


def _is_slip(word: str, fix: str) -> bool:
    return _likeness(word, fix) >= _ALIKE and _frequency(fix) - _frequency(word) >= _FAR_COMMONER


def _is_sure(word: str, fix: str) -> bool:
    return _likeness(word, fix) >= _NEARLY_SAME and is_common(fix)


def _likelihood(word: str, fix: str) -> float:
    """One wrong letter in ten weighs as much as being a hundred times rarer."""
    return 20 * _likeness(word, fix) + _frequency(fix) + 2 * (word[0] == fix[0].lower())


def _likeness(word: str, fix: str) -> float:
    fix = fix.lower()
    likeness = SequenceMatcher(None, word, fix).ratio()
    # Two letters that have changed places are one slip, however short the word.
    return max(likeness, 0.9) if sorted(word) == sorted(fix) else likeness


def _frequency(word: str) -> float:
    return float(zipf_frequency(word, "en"))
