"""The rules for what a rewrite must keep exactly: placeholders, figures, dates and names."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property

from assistant.results import Notice
from assistant.rewriting.checks import amounts, length, names, placeholders
from assistant.rewriting.checks.dates import dates, same_date
from assistant.rewriting.checks.numerals import numbers
from assistant.text.words.digits import are_digits
from assistant.text.words.line import line_of
from assistant.text.words.lists import phrases
from assistant.text.words.mentions import Mention, differences
from assistant.text.words.proper_names import proper_names
from assistant.text.words.slang import with_idioms_explained

_HESITATION = re.compile(r",? \b(?:u+m+|u+h+|erm?)\b,?|^(?:u+m+|u+h+|erm?)\b,? ", re.IGNORECASE)
_SAID_AGAIN = re.compile(r"(?<!\S)((?:\w+ ){0,3}\w+),? \1\b", re.IGNORECASE)


class Analysis:
    """One masked line, and what it mentions. Each part is worked out once, when first needed."""

    def __init__(self, masked: str) -> None:
        self.masked, self.line = masked, line_of(masked)

    @cached_property
    def numbers(self) -> list[Mention]:
        return numbers(self.line)

    @cached_property
    def dates(self) -> list[Mention]:
        return dates(self.line)

    @cached_property
    def names(self) -> list[Mention]:
        return proper_names(self.line)

    @cached_property
    def may_be_ironic(self) -> bool:
        return phrases("speech", "irony").occur(self.line)

    @cached_property
    def without_stutters(self) -> "Analysis":
        """One who says "at 5, um, at 5" names one figure, but "four four" is two digits."""
        text = _HESITATION.sub("", self.line.text)
        return Analysis(_SAID_AGAIN.sub(lambda said: said[0 if are_digits(said[1]) else 1], text))


def check(
    source: str,
    rewrite: str,
    *,
    originals: Mapping[str, str] | None = None,
    may_change: Collection[str] = (),
) -> tuple[Notice, ...]:
    """`changed_facts`, for two texts that are compared only once."""
    return changed_facts(Analysis(source), Analysis(rewrite), originals or {}, may_change)


def changed_facts(
    source: Analysis, rewrite: Analysis, originals: Mapping[str, str], may_change: Collection[str]
) -> tuple[Notice, ...]:
    """What `rewrite` loses or invents. `originals` says what each placeholder stands for. Of the
    kinds in a style's `may_change`, only `length` waives a rule."""
    notices = placeholders.problems(source.masked, rewrite.masked, originals)
    if source.line.words == rewrite.line.words:
        return tuple(notices)
    for compare in (_numbers, _dates, _names):
        found = compare(source, rewrite)
        if found and compare(source.without_stutters, rewrite):
            # An idiom may hold a figure or a name that means neither: "on cloud nine".
            plain = Analysis(with_idioms_explained(source.line, rewrite.line))
            notices += found if compare(plain, rewrite) else []
    problems = length.length_faults if "length" in may_change else length.problems
    notices += (Notice("length", message) for message in problems(source.line, rewrite.line))
    return tuple(dict.fromkeys(notices))


def _numbers(source: Analysis, rewrite: Analysis) -> list[Notice]:
    return amounts.problems(source.line, source.numbers, rewrite.line, rewrite.numbers)


def _dates(source: Analysis, rewrite: Analysis) -> list[Notice]:
    return differences("date", source.line, source.dates, rewrite.line, rewrite.dates, same_date)


def _names(source: Analysis, rewrite: Analysis) -> list[Notice]:
    return names.problems(source.line, source.names, rewrite.line, rewrite.names)
