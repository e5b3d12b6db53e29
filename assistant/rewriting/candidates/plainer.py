"""Plainer forms of a source, for a second try where the model has ignored its hints.

A source with emphasis is left as it is, since a `Line` does not keep the markers.
"""

from assistant.rewriting.checks.dates import dates
from assistant.text.words.informal import informal_words
from assistant.text.words.line import line_of
from assistant.text.words.lists import read
from assistant.text.words.proper_names import proper_names
from assistant.text.words.slang import explained, slang


def without_leftovers(source: str, draft: str) -> str:
    """`source` with a meaning in place of each term that `draft` left in and that is never
    literal."""
    line, after = line_of(source), line_of(draft)
    warned = informal_words(draft)
    kept = {term.entry for term in slang(after) if not term.ambiguous or term.text in warned}
    left = [term for term in slang(line) if term.entry in kept]
    if not left or line.text != source:
        return source
    return explained(line, left, after) or source


def with_plain_facts(source: str) -> str:
    """`source` with its names in capitals, its weekdays and its apology spelled out, so that they
    are harder to overlook."""
    line = line_of(source)
    if line.text != source:
        return source
    names = proper_names(line)
    plain = {name.first: name.text.title() for name in names if name.firm and name.text.islower()}
    for date in dates(line):
        is_short = date.firm and "day" not in line.words[date.stop - 1]
        if is_short and (day := read("dates", "weekdays", line, date.stop - 1)):
            plain[date.stop - 1] = day[0].title()
    if line.word(0) == "sorry":
        plain[0] = "I am sorry that" if line.word(1) in ("i", "we") else "I am sorry"
    for index in sorted(plain, reverse=True):
        token = line.tokens[index]
        source = source[: token.start] + plain[index] + source[token.start + len(token.text) :]
    return source
