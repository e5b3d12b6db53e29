"""Tells English, however slangy or misspelt, from other languages.

py3langid knows 139 languages by their letters, but needs a few words to be sure. A shorter or a
mixed phrase is judged by how common its words are in each of the 25 that wordfreq has.
"""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import Any

from assistant.text.words.lexicon import expand
from assistant.text.words.lists import dictionary

# Those written in Latin letters for which wordfreq has a list.
_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()  # noqa: SIM905
# Frequencies are on the Zipf scale: log10 of occurrences per billion words.
_RAREST = 3.8  # rarer foreign words are not loaded, to save memory
_UNKNOWN = 2.5
_MOST_PER_WORD = 2.5  # so that no single borrowed word or name decides
_ENOUGH = 2.8
_EVERYDAY = 5.2  # a lone word must be this common, as "gracias" is and first names are not
_RARE = 3.0  # in English
_ODDS = 100  # against English, which the detector gives no English text-speak

_WORD = re.compile(r"(?<![\w'])[^\W\d_]+(?:'[^\W\d_]+)?(?!\w)")
_UNSPACED = re.compile(r"[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")
_LATIN = re.compile(r"[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
_NOISE = re.compile(
    r"(?:[ah]{2,}|[eh]{2,}|l[ol]+|lmf?ao+|o+m+g+|ok+|todo|ya+|yo+|na+h?|u+r?|[a-z]*(\w)\1\1\w*)"
)
_ENGLISH_ONLY = frozenset(
    "the and you that with this have what they your it's i'm don't from would about".split()  # noqa: SIM905
)


def is_english(text: str) -> bool:
    """`text` holds no protected spans. Doubt counts as English."""
    text = unicodedata.normalize("NFC", expand(text)).replace("’", "'")
    if _is_in_another_script(text):
        return False
    typed = _WORD.findall(text)
    # A capital in mid-sentence marks a name, which may come from any language.
    words = [w.lower() for i, w in enumerate(typed) if i == 0 or not w.istitle()]
    words = [word for word in words if not _NOISE.fullmatch(word) and not _is_known_name(word)]
    known = [word in dictionary() or "'" in word[-3:] for word in words]
    telling = sum(word in _ENGLISH_ONLY for word in words)
    if all(known) or (telling and sum(known) >= 0.7 * len(words)):
        return True
    if len(set(words)) == 1:
        return not _is_everyday_elsewhere(words[0])
    if any(_evidence(words, language) >= _ENOUGH for language in _LANGUAGES):
        return False
    return not _is_detected_foreign(words)


def _is_detected_foreign(words: list[str]) -> bool:
    """The detector is loaded only for words of which many are rare in English."""
    if 3 * sum(_frequencies("en").get(word, 0) < _RARE for word in words) < max(len(words), 4):
        return False
    ranked = _detector().rank(" ".join(words))
    return bool(ranked[0][1] > _ODDS * dict(ranked)["en"])


@cache
def _detector() -> Any:
    # Imported late, as it takes most of a second and 75 MB.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Nigerian Pidgin and "no language" are what it calls slang and commands.
    detector.set_languages([label for label in detector.labels if label not in ("pcm", "zxx")])
    return detector


def _is_in_another_script(text: str) -> bool:
    latin = other = 0.0
    for token in text.split():
        letters = [letter for letter in token if letter.isalpha()]
        foreign = sum(not _LATIN.match(letter) for letter in letters)
        latin += foreign < len(letters)
        unspaced = len(_UNSPACED.findall(token))
        # About two characters make a Chinese word. One odd letter in a token is an emoticon.
        other += unspaced / 2 if unspaced else foreign > 1 or foreign == len(letters) == len(token)
    return other > latin


def _is_known_name(word: str) -> bool:
    return len(word) > 3 and word not in dictionary() and word.capitalize() in dictionary()


def _is_everyday_elsewhere(word: str) -> bool:
    needed = max(_EVERYDAY, _frequencies("en").get(word, 0) + 2)
    if not word.isascii():
        needed -= 0.5
    return len(word) > 3 and any(_frequencies(other).get(word, 0) >= needed for other in _LANGUAGES)


def _evidence(words: list[str], language: str) -> float:
    """The log of how much likelier the words are in `language` than in English."""
    english, other = _frequencies("en"), _frequencies(language)
    total = 0.0
    for word in words:
        for part in [word] if english.get(word, 0) else word.split("'"):
            there = other.get(part, _UNKNOWN + (not part.isascii()))
            lead = there - english.get(part, _UNKNOWN)
            total += min(lead, _MOST_PER_WORD)
    return total


class _Frequencies:
    """Keeps only each word's hash, in a sixth of the memory that a dictionary would take."""

    def __init__(self, entries: Iterable[tuple[str, float]]) -> None:
        hashed = {hash(word): zipf for word, zipf in entries}
        self._hashes = array("q", sorted(hashed))
        self._zipfs = array("d", map(hashed.__getitem__, self._hashes))

    def get(self, word: str, default: float) -> float:
        at = bisect_left(self._hashes, hash(word))
        return self._zipfs[at] if hash(word) in self._hashes[at : at + 1] else default


@cache
def _frequencies(language: str) -> _Frequencies:
    # Imported late, as it takes a fifth of a second and plain English never needs it.
    import wordfreq

    # The library's own accessors would keep each whole list in memory.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    return _Frequencies(
        (word, zipf)
        for centibels, band in enumerate(bands)
        if (zipf := 9 - centibels / 100) >= _RAREST or language == "en"
        for word in band
    )
