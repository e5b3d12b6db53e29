"""Tells what was said from what Whisper makes up."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

# Whisper's own rule, in its own terms: the probability of no speech, and the mean log probability.
_LIKELY_NO_SPEECH = 0.6
_UNSURE = -1.0

_LONGEST_LOOP = 12  # words
_LEAST_LIKENESS = 0.3  # of a name's spelling to how it sounds: "Siobhan" and "Shivon" have 0.46
_MARKS = ".,;:!?…"
_LONGEST_TERM = 6  # words that a name may be heard as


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


def with_terms(plain: Sequence[str], prompted: Sequence[str], terms: Sequence[str]) -> list[str]:
    """The plain reading, with the terms that the prompted one has in place of words like them.

    So a prompt can respell what was said, but can add nothing and change nothing else.
    """
    named = {letters(word) + end for term in terms for word in term.split() for end in ("", "s")}
    old, new = ([letters(word) for word in words] for words in (plain, prompted))
    merged: list[str] = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        rest = list(plain[a:b])
        for is_named, run in groupby(prompted[c:d], lambda word: letters(word) in named):
            term = list(run)
            if kind == "replace" and is_named and (found := _most_alike(rest, term)):
                start, stop = found
                term[-1] = term[-1].rstrip(_MARKS) + _marks_after(rest[stop - 1])
                merged += [*rest[:start], *term]
                rest = rest[stop:]
        merged += rest
    return merged


def _most_alike(words: Sequence[str], term: Sequence[str]) -> tuple[int, int] | None:
    """The run of `words` that `term` may be another spelling of."""
    written = letters("".join(term))
    found, most = None, _LEAST_LIKENESS
    for start in range(len(words)):
        for stop in range(start + 1, min(start + _LONGEST_TERM, len(words)) + 1):
            heard = letters("".join(words[start:stop]))
            likeness = SequenceMatcher(None, heard, written).ratio()
            if likeness > most and len(written) <= 2 * len(heard) + 2:
                found, most = (start, stop), likeness
    return found


def _marks_after(word: str) -> str:
    return word[len(word.rstrip(_MARKS)) :]
