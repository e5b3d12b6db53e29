"""Tells what was said from what Whisper makes up."""

from collections.abc import Sequence
from difflib import SequenceMatcher

# Whisper's own rule, in its own terms: the probability of no speech, and the mean log probability.
_LIKELY_NO_SPEECH = 0.6
_UNSURE = -1.0

_LONGEST_LOOP = 12  # words
_LEAST_LIKENESS = 0.3  # of a name's spelling to how it sounds: "Siobhan" and "Shivon" have 0.46
_MOST_DROPPED = 2  # words


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def is_invented(text: str, no_speech: float, log_probability: float) -> bool:
    """No wording is barred, since people do say "thank you"."""
    return not letters(text) or (no_speech > _LIKELY_NO_SPEECH and log_probability < _UNSURE)


def without_loops(words: Sequence[str]) -> list[str]:
    """Up to the end of the first words that come three times running."""
    plain = [letters(word) for word in words]
    for start in range(len(words)):
        for length in range(1, _LONGEST_LOOP + 1):
            if plain[start : start + 3 * length] == plain[start : start + length] * 3:
                return list(words[: start + length])
    return list(words)


def only_respells(plain: Sequence[str], prompted: Sequence[str], terms: Sequence[str]) -> bool:
    """Whether a reading prompted with `terms` says what the plain one does, and echoes none."""
    old, new = ([letters(word) for word in words] for words in (plain, prompted))
    named = {letters(word) for term in terms for word in term.split()}
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        heard, written = "".join(old[a:b]), "".join(new[c:d])
        if kind == "equal":
            continue
        if (b - a) - (d - c) > _MOST_DROPPED and len(heard) > 2 * len(written):
            return False
        if named.intersection(new[c:d]) and (
            len(written) > 2 * len(heard) + 2
            or SequenceMatcher(None, heard, written).ratio() < _LEAST_LIKENESS
        ):
            return False
    return bool(plain) == bool(prompted)
