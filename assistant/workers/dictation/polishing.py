"""Rewrites a transcript with no review: fillers and false starts go, and the style is applied."""

import re
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import replace

from assistant.results import Progress, SegmentResult, assemble
from assistant.text.segments.document import split
from assistant.text.words.corrections import is_spoken, takes_back
from assistant.text.words.line import Line
from assistant.userdata.options import Options
from assistant.workers.speech_messages import Polished

CLEANING = "clean-dictation"

Rewrite = Callable[[str, Options, tuple[int, int] | None], Iterator[Progress | SegmentResult]]

_CLEAN_BY_THEMSELVES = ("formal", CLEANING)
_DOUBTS = ("meaning",)  # the next style cannot see what the cleaning has lost
_FILLER = re.compile(
    r"\b(?:u[hm]+|erm?|hmm+|(?:scratch|strike) that|(\w+), \1)\b|(?:^|, )(?:like|you know|i mean),",
    re.IGNORECASE,
)
_BARE_CORRECTION = re.compile(r"[,.] (?:no|sorry|wait|actually)[,.]", re.IGNORECASE)
# The splitter joins a correction to the sentence that it opens, but not to one that it ends.
_PAUSE_IN_CORRECTION = re.compile(
    r"(?<=, )(no,? (?:wait|sorry)|wait,? no|sorry,? no|i mean|or rather|make that)[.…]+(?= \w)",
    re.IGNORECASE,
)


def polish(
    text: str, options: Options, rewrite: Rewrite, styles: Collection[str]
) -> Iterator[Progress | Polished]:
    """`text` is whole sentences, not one phrase, since a speaker pauses before a correction."""
    text = _PAUSE_IN_CORRECTION.sub(r"\1,", text)
    cleanings: list[SegmentResult] = []
    if CLEANING in styles and options.style not in _CLEAN_BY_THEMSELVES:
        for segment in split(text, options.glossary.terms):
            if needs_cleaning(segment.source):
                steps = rewrite(
                    text, replace(options, style=CLEANING), (segment.start, segment.end)
                )
                cleanings += yield from _results(steps)
    cleaned = assemble(text, cleanings)
    styled = assemble(cleaned.output, (yield from _results(rewrite(cleaned.output, options, None))))
    doubts = [warning for warning in cleaned.warnings if warning.kind in _DOUBTS]
    yield Polished(styled.output, (*doubts, *styled.warnings))


def needs_cleaning(sentence: str) -> bool:
    line = Line(sentence)
    corrects = takes_back(line) or bool(_BARE_CORRECTION.search(sentence))
    return corrects or is_spoken(line) or bool(_FILLER.search(sentence))


def _results(
    steps: Iterator[Progress | SegmentResult],
) -> Generator[Progress, None, list[SegmentResult]]:
    results = []
    for step in steps:
        if isinstance(step, Progress):
            yield step
        else:
            results.append(step)
    return results
