"""Checks weekdays, months and relative dates."""

import re

from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, read, table
from assistant.text.words.mentions import Mention, same_value
from assistant.text.words.spelling import likeness

_DIRECTIONS = {
    "next": "next", "following": "next", "last": "last", "previous": "last", "past": "last",
    "this": "this", "current": "this", "coming": "next this", "upcoming": "next this",
}  # fmt: skip
_TIME = re.compile(r"\d\d?(?::\d\d|(?::\d\d)?[ap]m)")
_MISSPELT = 0.65  # the least likeness to a weekday or month


def dates(line: Line) -> list[Mention]:
    found: list[Mention] = []
    idioms = phrases("dates", "idioms").covered(line)
    for index in range(len(line.words)):
        if found and index < found[-1].stop:
            continue
        if mention := _relative(line, index, index not in idioms) or _named(line, index):
            found.append(mention)
    return found


def same_date(old: Mention, new: Mention) -> bool:
    """Friday and "this Friday" are one day, but "next Friday" may be another."""
    directions = (set((mention.unit or "this").split()) for mention in (old, new))
    return same_value(old, new) and bool(set.intersection(*directions))


def _relative(line: Line, index: int, firm: bool) -> Mention | None:
    for kind in ("days", "implied"):
        if day := read("dates", kind, line, index):
            values, stop = frozenset(day[0].split()), day[1]
            return Mention(values, index, stop, line.typed(index, stop), firm and kind == "days")
    direction, period = _DIRECTIONS.get(line.words[index]), line.word(index + 1)
    period = {"yr": "year", "sem": "semester", "fall": "autumn"}.get(period, period)
    if not direction or period not in phrases("dates", "periods"):
        return None
    # "The last week of term" is counted from something other than today.
    firm = firm and line.word(index - 1) not in ("the", "my", "our", "his", "her", "their", "your")
    return Mention(
        frozenset([period]), index, index + 2, line.typed(index, index + 2), firm, direction
    )


def _named(line: Line, index: int) -> Mention | None:
    word = line.words[index]
    listed = read("dates", "weekdays", line, index) or read("dates", "months", line, index)
    if not (name := listed[0] if listed else _misspelt(word)):
        return None
    is_date = word not in phrases("dates", "also_words") or _is_date(line, index)
    direction = _DIRECTIONS.get(line.word(index - 1), "") if is_date else ""
    if line.word(index - 2) == "the":
        direction = ""
    first = index - bool(direction)
    text = line.typed(first, index + 1)
    return Mention(frozenset([name]), first, index + 1, text, is_date and bool(listed), direction)


def _misspelt(word: str) -> str | None:
    """The weekday or month that a non-word is nearest to, if it is near to any."""
    if len(word) < 4 or not word.isalpha() or not dictionary().isdisjoint((word, word.title())):
        return None
    names = (n for kind in ("weekdays", "months") for n in table("dates", kind) if n[0] == word[0])
    nearest = max(names, key=lambda name: likeness(word, name), default=None)
    return nearest if nearest and likeness(word, nearest) >= _MISSPELT else None


def _is_date(line: Line, index: int) -> bool:
    """Whether a word such as "may" or "sat" stands where a date does."""
    word, before, after = line.words[index], line.word(index - 1), line.word(index + 1)
    if line.tokens[index].text.istitle() and not line.opens_sentence(index):
        return before != "the"
    if before in phrases("dates", "before_date"):
        return (before, word) not in (
            ("this", "may"),
            ("to", "march"),
            ("to", "mar"),
            ("to", "wed"),
        )
    if word in ("sat", "sun", "wed"):
        follows_time = before in ("am", "pm") or bool(_TIME.fullmatch(before))
        return follows_time or (before != "the" and after in phrases("dates", "after_weekday"))
    if before[:1].isdecimal():
        return word != "may" or not before.isdecimal() or not after.isalpha()
    return after[:1].isdecimal()
