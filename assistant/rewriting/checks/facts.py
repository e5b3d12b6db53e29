"""Checks a candidate against its source: a rewrite changes how you sound, never what you said."""

from collections.abc import Collection, Mapping

from assistant.results import Notice
from assistant.rewriting.checks import (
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
from assistant.rewriting.checks.readings import without_softeners, without_stutters
from assistant.text.words.line import Line
from assistant.text.words.slang import reading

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
    which protected spans, numbers, dates and names never are. No style may run away.
    """
    masked = placeholders.problems(source, candidate, originals or {})
    notices = [Notice("protected", message) for message in masked]
    before, after = Line(source), Line(candidate)
    if before.words == after.words:
        return tuple(notices)
    readings: list[Line] = []
    for kind, problems in (_ALWAYS | _BY_STYLE).items():
        if kind in may_change and kind not in _ALWAYS:
            found = length.runaways(before, after) if kind == "length" else []
        elif found := problems(before, after):
            readings = readings or _readings(before, after, may_change)
            found = found if all(problems(other, after) for other in readings) else []
        notices += (Notice(kind, message) for message in found)
    return tuple(dict.fromkeys(notices))


def _readings(source: Line, candidate: Line, may_change: Collection[str]) -> list[Line]:
    """Each may account for a difference: the idiom "not too shabby" denies nothing."""
    found = [Line(reading(source, candidate, idioms_only=True)), without_stutters(source)]
    return [*found, without_softeners(source)] if "hedge" in may_change else found
