"""Tells whether a typed "2" or "4" is a number, or stands for "to", "too" or "for"."""

from enum import Enum, auto

from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, read


class Reading(Enum):
    NUMBER = auto()
    WORD = auto()
    EITHER = auto()


def digit_reading(line: Line, index: int) -> Reading:
    before, after = line.word(index - 1), line.word(index + 1)
    digit = line.words[index]
    if line.is_joined(index) or (line.is_joined(index + 1) and after not in ".,!?"):
        return Reading.NUMBER
    if before in phrases("numbers", "before_number") or read("dates", "months", line, index - 1):
        return Reading.NUMBER
    if read("numbers", "units", line, index + 1) or after in phrases("numbers", "after_number"):
        return Reading.NUMBER
    if after in phrases("numbers", "after_preposition"):
        sure = before in phrases("numbers", f"before_{digit}")
        return Reading.WORD if sure else Reading.EITHER
    if digit == "2" and after in phrases("numbers", "after_2"):
        return Reading.WORD if before in phrases("numbers", "before_2") else Reading.EITHER
    if after[:1].isdecimal():
        return Reading.EITHER  # "4 25 people"
    if not after[:1].isalnum() and not after.startswith("["):
        too = digit == "2" and (
            before in phrases("numbers", "before_too") or before.endswith("ing")
        )
        return Reading.EITHER if too or before in phrases("numbers", "before_4") else Reading.NUMBER
    if before in phrases("numbers", f"before_{digit}") and not _is_plural(after):
        return Reading.EITHER
    if before in phrases("numbers", "before_4") and digit == "4":
        return Reading.EITHER
    if after in phrases("numbers", "after_label"):
        return Reading.NUMBER
    return Reading.NUMBER if _counts_things(line, index) else Reading.EITHER


def _counts_things(line: Line, index: int) -> bool:
    """Whether a plural follows, at once or after one adjective: "2 spare keys"."""
    after, later = line.word(index + 1), line.word(index + 2)
    if _is_plural(after):
        return True
    return _is_plural(later) and line.word(index - 1) not in phrases("numbers", "before_2")


def _is_plural(word: str) -> bool:
    if word in ("people", "men", "women", "children", "staff", "feet"):
        return True
    stems = {word[:-1], word[:-2], word[:-3] + "y"}
    regular = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return regular and (not stems.isdisjoint(dictionary()) or word not in dictionary())
