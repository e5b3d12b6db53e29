"""Compares spellings, for words that the dictionary lacks."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from string import ascii_lowercase

from assistant.text.words.lists import dictionary

_AFFIXED = re.compile(
    r"(?:re|un|pre|de|non|over|mis)?(.{3,}?)(?:s|es|ed|ing|in|ly|y|ish|er|ers|ie|ies|ness)?"
)


def is_derived(word: str) -> bool:
    """Whether it is made of ordinary words: "reoffending", "stocktake"."""
    known = dictionary()
    if word.endswith(("ing", "ed")) and len(word) > 6:
        return True
    if word.endswith(("eth", "est")) and len(word) > 5:
        stems = (word[:-2], word[:-3], word[:-4] if word[-4] == word[-5] else word)
        if not known.isdisjoint(stems):
            return True  # an old verb: "cometh", "runnest"
    if (parts := _AFFIXED.fullmatch(word)) and len(stem := parts[1]) > 3:
        undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
        if not known.isdisjoint((stem, stem + "e", undoubled)):
            return True
    return any(word[:at] in known and word[at:] in known for at in range(3, len(word) - 2))


@lru_cache(maxsize=1024)
def resembles_a_word(word: str) -> bool:
    """Whether it is derived, has lost its vowels, or is one slip away from an ordinary word."""
    if not word.isascii():
        return False
    if is_derived(word) or not re.search("[aeiouy]", word[1:]):
        return True
    known = dictionary()
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        slips = [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        slips += [head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])]
        if not known.isdisjoint(slips):
            return True
    return False


def frequency(word: str) -> float:
    """On the Zipf scale, where 0 is for a word that nobody is known to have written."""
    from wordfreq import zipf_frequency  # slow to import, and few rewrites need it

    return float(zipf_frequency(word, "en"))


def mends(typed: str, word: str) -> bool:
    """Whether `word` is what a clipped or misspelled `typed` was meant to be."""
    if len(typed) > 2 and word.startswith(typed):
        return True
    if typed[0] != word[0] or len(word) < 3:
        return len(typed) > 5 and likeness(typed, word) >= 0.85
    letters = iter(word)
    return all(letter in letters for letter in typed) or likeness(typed, word) >= 0.7


def likeness(a: str, b: str) -> float:
    return SequenceMatcher(None, a.lower(), b.lower()).ratio()


def bare(word: str) -> str:
    """Without accents and apostrophes."""
    if word.isascii() and "'" not in word:
        return word
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word)))
