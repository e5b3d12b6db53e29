"""Runs a text through the glossary and spelling, with a model that says what it is told to."""

from assistant.results import Candidate, Notice, SegmentResult, assemble
from assistant.rewriting.checks.facts import check
from assistant.rewriting.conventions.conforming import ConventionRewriter
from assistant.rewriting.conventions.conventions import Conventions
from assistant.text.glossary import Glossary, Replacement
from assistant.text.segments.document import split


def score(source, text, warnings=()):
    return Candidate(text, 0.5, 1.0, 0.8, warnings)


def rewrite(text, answers=None, *, terms=(), replace=None, spelling="auto"):
    """`answers` gives the drafts for each masked source. Any other source is left alone."""
    answers = answers or {}
    glossary = Glossary(tuple(terms), tuple(Replacement(*pair) for pair in (replace or {}).items()))
    segments = split(text, glossary.terms)
    asked = set()

    def answer(segment, count):
        asked.add(segment.masked)
        candidates = tuple(
            score(
                segment.source,
                segment.restore(draft),
                check(segment.masked, draft, originals=segment.originals),
            )
            for draft in answers.get(segment.masked, [segment.masked])
        )
        place = segment.start, segment.end, segment.source
        if failures := candidates[0].warnings:
            notice = Notice("kept", f"kept as typed, because the best {failures[0].message}")
            return SegmentResult(*place, candidates, segment.source, (notice,))
        return SegmentResult(*place, candidates, candidates[0].text)

    conforming = ConventionRewriter(Conventions(glossary, spelling, segments), answer, score)
    result = assemble(text, [conforming.result(segment, 4) for segment in segments])
    assert asked >= answers.keys()
    assert all(each.source == text[each.start : each.end] for each in result.segments)
    return result


def offered(result):
    return [candidate.text for candidate in result.segments[0].candidates]
