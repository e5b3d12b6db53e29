"""Reads a phrase again where Whisper is known to mishear: in spoken marks and doubled digits."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from assistant.speech.guards import letters
from assistant.speech.punctuation import with_digits, with_punctuation
from assistant.speech.transcriber import Encoded, Transcriber
from assistant.speech.vocabulary import Vocabulary

_PRIMER = "Punctuation: comma, colon, semicolon, full stop, period, question mark."
_RECITED = re.compile("punctuation|commacolon")
_LONG_FIGURE = re.compile(r"\b(?!(?:19|20)\d\d\b)\d(?:[ -]?\d){3}")  # and no year
_MULTIPLIER = re.compile(r"\b(?:double|triple|treble)\b", re.IGNORECASE)
_FIGURE = re.compile(r"\d[\d -]*([.,?!]?)")


class Reader:
    """Serves one dictation."""

    def __init__(self, transcriber: Transcriber, vocabulary: Vocabulary) -> None:
        self._transcriber, self._vocabulary = transcriber, vocabulary
        self._says_marks = False

    def read(self, phrase: Encoded, lead: Sequence[str]) -> list[str]:
        words = self._with_marks(phrase, lead)
        if _LONG_FIGURE.search(" ".join(words)):
            return with_doubles(words, self._transcriber.read(phrase, lead, figures=False))
        return words

    def _with_marks(self, phrase: Encoded, lead: Sequence[str]) -> list[str]:
        """The primer turns "calmer" into "comma", so it waits until a mark has been said."""
        if not self._says_marks:
            words = self._vocabulary.read(phrase, lead)
            text = " ".join(words)
            self._says_marks = with_punctuation(text) != text
            if not self._says_marks:
                return words
        words = self._vocabulary.read(phrase, lead, _PRIMER)
        if words and not _RECITED.search(letters("".join(words))):
            return words
        return self._vocabulary.read(phrase, lead)


def with_doubles(words: Sequence[str], spelled: Sequence[str]) -> list[str]:
    """`words`, with each figure that was said with "double" or "triple" taken from `spelled`.

    That is a reading with no figures. In figures, Whisper often doubles the wrong digit.
    """
    old, new = ([letters(word) for word in reading] for reading in (words, spelled))
    merged: list[str] = []
    for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        written, said = " ".join(words[a:b]), " ".join(spelled[c:d])
        figure, digits = _FIGURE.fullmatch(written), letters(with_digits(said))
        # With fewer digits, the spelled reading may have broken off.
        is_whole = digits.isdigit() and len(digits) >= len(letters(written))
        if figure and is_whole and _MULTIPLIER.search(said):
            merged.append(digits + figure[1])
        else:
            merged += words[a:b]
    return merged
