"""Warns where the model had to guess what a source means. The verifier mostly misreads such a
source as the model did, but the model shows it by having no likely wording."""

import math
from collections.abc import Iterable
from dataclasses import replace

from assistant.results import Candidate, Notice
from assistant.rewriting.ranking.order import Entry, is_trusted
from assistant.text.words.line import Line, line_of
from assistant.text.words.slang import slang

_GUESSED = Notice("meaning", "may misread you, since the model was unsure what you meant")


def in_doubt_if_guessed(
    source: Line, best: list[Candidate], entries: Iterable[Entry], unsure_below: float
) -> list[Candidate]:
    """If the first of `best` is a guess, so are its rivals."""
    first = next((entry for entry in entries if best and entry.candidate is best[0]), None)
    if not first or not is_trusted(first.candidate) or _has_slang(source):
        return best
    words = len(line_of(first.candidate.text).words)
    if first.log_likelihood >= unsure_below * math.sqrt(words):
        return best
    return [
        replace(each, warnings=(_GUESSED, *each.warnings)) if is_trusted(each) else each
        for each in best
    ]


def _has_slang(source: Line) -> bool:
    """Slang has many right rewrites, so each of them is unlikely."""
    return any(not term.ambiguous or term.stop - term.first > 1 for term in slang(source))
