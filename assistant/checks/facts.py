"""Checks a candidate against its source: a rewrite changes how you sound, never what you said."""

from collections.abc import Callable, Collection, Mapping

from assistant.checks import (
    amounts,
    dates,
    length,
    names,
    negation,
    opposites,
    persons,
    placeholders,
    stance,
)
from assistant.checks.slang import reading
from assistant.checks.words import Line
from assistant.results import Notice

_ALWAYS = {"number": amounts.problems, "date": dates.problems, "name": names.problems}
_BY_STYLE = {
    "negation": negation.problems,
    "opposite": opposites.problems,
    "person": persons.problems,
    "question": stance.question_problems,
    "hedge": stance.hedge_problems,
    "apology": stance.apology_problems,
    "length": length.problems,
}
KINDS = ("protected", *_ALWAYS, *_BY_STYLE)


def check(
    source: str,
    candidate: str,
    *,
    originals: Mapping[str, str] | None = None,
    may_change: Collection[str] = (),
) -> tuple[Notice, ...]:
    """What `candidate` loses or invents. Nothing means that it passes.

    Both are one masked line, and `source` has had its text-speak expanded. `originals` says what
    each placeholder stands for. `may_change` names the kinds that the style is free to alter,
    which protected spans, numbers, dates and names never are.
    """
    masked = placeholders.problems(source, candidate, originals or {})
    notices = [Notice("protected", message) for message in masked]
    before, after = Line(source), Line(candidate)
    if before.words != after.words:
        for kind, problems in (_ALWAYS | _BY_STYLE).items():
            if kind in _ALWAYS or kind not in may_change:
                notices += (Notice(kind, message) for message in _found(problems, before, after))
    return tuple(dict.fromkeys(notices))


def _found(problems: Callable[[Line, Line], list[str]], source: Line, candidate: Line) -> list[str]:
    """Nothing, if an idiom accounts for it: "not too shabby" denies nothing."""
    found = problems(source, candidate)
    if found and not problems(Line(reading(source, candidate, idioms_only=True)), candidate):
        return []
    return found
