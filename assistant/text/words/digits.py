"""Reads digits that are said one by one: "oh seven double four" is 0744."""

from collections.abc import Sequence

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ZEROS = ("oh", "o", "nought")
_DIGITS = {name: str(n) for n, spelled in enumerate(_NAMES) for name in (spelled, str(n))}
_DIGITS |= dict.fromkeys(_ZEROS, "0")
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_FEWEST = 3  # "Two three" is a rough count or a score.


def digit_run(words: Sequence[str], first: int) -> tuple[str, int] | None:
    """The digits that start at `words[first]`, and where they stop. `words` are in lower case.

    Hyphens and commas may come between them, each as a word of its own.
    """
    digits, stop, times = "", first, 1
    for index in range(first, len(words)):
        word = words[index]
        if word in _DIGITS:
            digits, stop, times = digits + _DIGITS[word] * times, index + 1, 1
        elif word in _REPEATS and times == 1:
            times = _REPEATS[word]
        elif word not in ("-", ",") or index == first or words[index - 1] in ("-", ","):
            break
    if not digits or (words[first] in _ZEROS and words[first + 1 : first + 2] == [","]):
        return None  # "Oh," is an exclamation.
    # A short one may be a list, or start with that exclamation.
    is_doubtful = "," in words[first:stop] or words[first] in _ZEROS
    return (digits, stop) if len(digits) >= _FEWEST + is_doubtful else None


def are_digits(text: str) -> bool:
    """A digit that is said twice is no stutter."""
    return all(word in _DIGITS for word in text.lower().split())
