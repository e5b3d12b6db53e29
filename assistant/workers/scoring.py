"""Proofreads and scores a text that is being typed, redoing only what has changed."""

import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from assistant.rewriting.proofreading.advice import Advice, Finding, Findings, Kind
from assistant.rewriting.proofreading.proofreader import Proofreader
from assistant.text.outline import Entry, Fixed, Outline
from assistant.text.segments.block import Block
from assistant.text.segments.blocks import find_structure
from assistant.text.segments.document import left_alone_in, split
from assistant.text.segments.fitting import Place
from assistant.text.segments.left_alone import LeftAlone
from assistant.text.segments.segment import Segment
from assistant.text.segments.syntax import Syntax
from assistant.workers.messages import Score, Scores

_WORDS_TO_JUDGE = 6
_STOPS = (".", "?", "!")
_REPORT_SECONDS = 0.5
_SENTENCES_KEPT = 100_000


@dataclass(frozen=True)
class _Paragraph:
    text: str
    is_heading: bool
    outline: Outline | Syntax  # its own, if it is from a Word file


@dataclass(frozen=True)
class _Sentence:
    words: int  # none if it has no formality to speak of, as a name or a label has not
    formality: float
    findings: list[Finding]  # at their places in its paragraph


class Scoring:
    def __init__(self, formality: Callable[[str], float]) -> None:
        self.formality = lru_cache(_SENTENCES_KEPT)(formality)
        self._scored: dict[_Paragraph, list[_Sentence]] = {}
        self._proofreader = lru_cache(1)(Proofreader)
        self._request = Score("")
        self._left_alone: tuple[LeftAlone, ...] = ()

    def score(self, request: Score) -> Iterator[Scores | None]:
        """Yields None between sentences, where the work can be stopped."""
        structure = find_structure(request.text, {}, request.outline)
        placed = list(_paragraphs(request.text, structure.blocks, request.outline))
        self._left_alone = tuple(left_alone_in(request.text, structure, structure.blocks))
        last, self._request = self._request, request
        is_same = (request.terms, request.spelling) == (last.terms, last.spelling)
        known = self._scored if is_same else {}
        self._scored = {each: known[each] for _, each in placed if each in known}

        top, bottom = request.visible
        visible = [each for at, each in placed if at <= bottom and top <= at + len(each.text)]
        for paragraph in visible:
            yield from self._score(paragraph)
        yield self._report(placed)

        due = time.monotonic() + _REPORT_SECONDS
        rest = [each for _, each in placed if each not in self._scored]
        for paragraph in rest:
            yield from self._score(paragraph)
            if paragraph is rest[-1] or time.monotonic() > due:
                yield self._report(placed)
                due = time.monotonic() + _REPORT_SECONDS

    def _score(self, paragraph: _Paragraph) -> Iterator[None]:
        if paragraph in self._scored:
            return
        sentences = []
        terms = self._request.terms
        for segment in split(paragraph.text, terms, paragraph.outline, is_whole=False):
            if segment.english:
                sentences.append(self._judge(segment, paragraph.is_heading))
            yield None
        self._scored[paragraph] = sentences

    def _judge(self, segment: Segment, is_heading: bool) -> _Sentence:
        findings = self._proofreader(self._request.spelling).check(segment)
        words = len(segment.masked.split())
        has_slang = any(finding.advice.kind is Kind.INFORMAL for finding in findings)
        is_long = words >= _WORDS_TO_JUDGE and not is_heading
        if has_slang or is_long or segment.source.endswith(_STOPS):
            return _Sentence(words, self.formality(segment.source), findings)
        return _Sentence(0, 0.0, findings)

    def _report(self, placed: Sequence[tuple[int, _Paragraph]]) -> Scores:
        starts, ends, advice = array("q"), array("q"), list[Advice]()
        distinct: dict[Advice, Advice] = {}  # An object that recurs is pickled only once.
        words, total = 0, 0.0
        for at, paragraph in placed:
            for sentence in self._scored.get(paragraph, ()):
                words += sentence.words
                total += sentence.words * sentence.formality
                for finding in sentence.findings:
                    if self._request.wants(finding.advice):
                        starts.append(at + finding.start)
                        ends.append(at + finding.end)
                        advice.append(distinct.setdefault(finding.advice, finding.advice))
        formality = total / words if words else None
        return Scores(Findings(starts, ends, advice), formality, self._left_alone)


def _paragraphs(
    text: str, blocks: Sequence[Block], outline: Outline | Syntax | None
) -> Iterator[tuple[int, _Paragraph]]:
    """Only the whole text tells prose from code and front matter."""
    for block in blocks:
        for start, end in () if block.reason else _runs(text, block):
            fixed = tuple(_fixed(block, start, end))
            own = (
                (Entry(text[start:end], fixed=fixed),)
                if isinstance(outline, tuple)
                else block.syntax
            )
            yield start, _Paragraph(text[start:end], block.place is Place.HEADING, own)


def _runs(text: str, block: Block) -> Iterator[tuple[int, int]]:
    """Cut after each line that ends a sentence, or a text with no blank lines would be one."""
    first = None
    for start, end in block.lines:
        first = start if first is None else first
        if text.endswith(_STOPS, start, end) or end == block.lines[-1][1]:
            yield first, end
            first = None


def _fixed(block: Block, start: int, end: int) -> Iterator[Fixed]:
    shift = block.lines[0][0] - start
    for span in block.fixed:
        low, high = max(span.start + shift, 0), min(span.end + shift, end - start)
        if low < high:
            yield Fixed(low, high, span.kind)
