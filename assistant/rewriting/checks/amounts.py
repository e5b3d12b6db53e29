"""Checks numbers, amounts, times of day and identifiers."""

from dataclasses import replace
from itertools import pairwise

from assistant.results import Notice
from assistant.rewriting.checks.numerals import CURRENCIES, regrouped
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, read
from assistant.text.words.mentions import Mention, differences, same_value
from assistant.text.words.spelling import mends

# "He is 5" may gain "years", but a currency or a half of the day is a guess.
_NEVER_GUESSED = CURRENCIES | {"%", "am", "pm"}


def problems(
    source: Line, before: list[Mention], candidate: Line, after: list[Mention]
) -> list[Notice]:
    before, after = regrouped(source, before, candidate), regrouped(candidate, after, source)
    before = [
        replace(m, firm=False) if _is_preposition(m, source, candidate) else m for m in before
    ]

    def same(old: Mention, new: Mention) -> bool:
        if "id" in (old.unit, new.unit):
            return _squashed(source, old, new) or _squashed(candidate, new, old)
        if not same_value(old, new):
            return False
        if old.firm and old.text[-1].isdecimal() and new.text.lower() in ("a", "an"):
            return candidate.word(new.stop) == source.word(old.stop)  # "1 day" as "a day"
        if old.unit == "word":
            return new.text == old.text
        if any(m.text.lower().endswith("half") and not m.unit for m in (old, new)):
            return True  # 50%, or 30 minutes
        if old.unit == new.unit or not (old.firm and new.firm):
            return True
        if old.unit and new.unit:
            return _same_unit(old.unit, new.unit)
        if old.unit:
            return _is_implied(old, new, candidate, after)
        if new.stop - new.first > 1 and _is_misspelt(source.word(old.stop), new, candidate):
            return True
        return new.unit not in _NEVER_GUESSED or _is_implied(new, old, source, before)

    return differences("number", source, before, candidate, after, same)


def _is_preposition(mention: Mention, source: Line, candidate: Line) -> bool:
    """Whether it is the "2" of "give it 2 anouk", by the word that follows in both lines."""
    word = {"2": "to", "4": "for"}.get(mention.text)
    following = source.word(mention.stop)
    counts = mention.unit not in ("", "word") or (
        following.endswith("s") and following in dictionary()
    )
    return (
        not counts
        and source.word(mention.first - 1) != word
        and any(
            old.word == word and following and mends(following, new.word)
            for old, new in pairwise(candidate.tokens)
        )
    )


def _is_misspelt(word: str, mention: Mention, line: Line) -> bool:
    """Whether `word` is an attempt at the unit of `mention`: "persent", "dollas"."""
    return word.isalpha() and word not in dictionary() and mends(word, line.word(mention.stop - 1))


def _squashed(line: Line, mention: Mention, other: Mention) -> bool:
    """Whether `other` is `mention` and the word next to it, run together: "inv 204", INV-204."""
    word = "".join(filter(str.isalnum, mention.text.lower()))
    forms = {word, line.word(mention.first - 1) + word, word + line.word(mention.stop)}
    return same_value(mention, other) or not forms.isdisjoint(other.values)


def _same_unit(old: str, new: str) -> bool:
    """A spelling with several meanings ("m", "pounds") lists them all."""
    if "money" in (old, new):
        return not CURRENCIES.isdisjoint(old + new)
    return not set(old.split()).isdisjoint(new.split())


def _is_implied(full: Mention, bare: Mention, line: Line, mentions: list[Mention]) -> bool:
    """Whether the `line` that has the `bare` number gives the unit of `full` in another way."""
    if full.unit == "money" or (full.text.endswith("m") and "000" in min(bare.values)):
        return True
    if full.unit in ("am", "pm"):
        on_24_hour_clock = ":" in bare.text and bare.text[0] != full.text[0]
        named = bare.text.lower() in ("noon", "midday", "midnight")
        if on_24_hour_clock or named:
            return True
        if phrases("numbers", full.unit).occur(line):
            return True
    if any(m.unit and m.unit != "money" and _same_unit(m.unit, full.unit) for m in mentions):
        return True
    units = (read("numbers", "units", line, index) for index in range(len(line.words)))
    return any(unit and unit[0] != "am" and _same_unit(unit[0], full.unit) for unit in units)
