"""What the choices change at once, without training."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from assistant.errors import StorageError
from assistant.results import Candidate, SegmentResult
from assistant.rewriting.conventions.conforming import ConventionRewriter
from assistant.rewriting.conventions.conventions import Conventions, applied
from assistant.rewriting.ranking.taste import Taste, taste_of
from assistant.text.segments.document import split
from assistant.text.segments.segment import Segment
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.readiness import counts_for, made_in, one_line
from assistant.userdata.choices.store import ChoiceStore

_RECENT = 200  # choices that set the taste
_LONGEST_RUN = 6  # segments; an imported choice may be of a whole message


@dataclass(frozen=True)
class Recall:
    corrections: dict[str, Choice] = field(default_factory=dict, repr=False)  # by one-line source
    taste: Taste = field(default_factory=Taste)

    def runs(self, text: str, segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
        """Each segment alone, but those that were corrected together stay together."""
        start = 0
        while start < len(segments):
            known = (r for r in _runs(segments, start) if self.corrects(text, r))
            run = next(known, segments[start : start + 1])
            start += len(run)
            yield run

    def corrects(self, text: str, run: Sequence[Segment]) -> bool:
        return _key(text, run) in self.corrections

    def result(
        self, text: str, run: Sequence[Segment], conforming: ConventionRewriter, count: int
    ) -> SegmentResult:
        """The user's own version comes first. Their wording is not checked."""
        choice = self.corrections.get(_key(text, run))
        if choice is None:
            return conforming.result(run[0], count)
        start, end = run[0].start, run[-1].end
        source, own = text[start:end], choice.chosen.strip()
        others: Sequence[Candidate] = ()
        if len(run) == 1:
            if choice.source.strip() != source:
                own = run[0].restore(own)  # The sentence is now wrapped in another way.
            others = conforming.result(run[0], count).candidates if count > 1 else ()
        own = _with_replacements(own, conforming.conventions)
        warnings = () if choice.edited else choice.shown[choice.rank].warnings
        first = replace(conforming.score(source, own), warnings=warnings)
        candidates = (first, *(each for each in others if each.text != own))
        return SegmentResult(start, end, source, candidates[:count], own, warnings, remembered=True)


def recall_for(store: ChoiceStore, style: str, text: str, segments: Sequence[Segment]) -> Recall:
    sources = {_key(text, run) for at in range(len(segments)) for run in _runs(segments, at)}
    try:
        known = store.about(sources)
        recent = store.picked_singly(_RECENT, partial(counts_for, style))
    except StorageError:
        return Recall()  # Rewriting does not depend on the file, and saving to it tells the cause.
    return Recall(_corrections(made_in(known, style)), taste_of(reversed(recent)))


def _with_replacements(text: str, conventions: Conventions) -> str:
    return applied(text, ((s.start, s.end, conventions.replaced(s)[0].source) for s in split(text)))


def _corrections(choices: Iterable[Choice]) -> dict[str, Choice]:
    """One stands until the user takes something else for that sentence, or rejects it."""
    standing: dict[str, Choice] = {}
    for choice in choices:
        source = one_line(choice.source)
        if choice.edited or choice.rank:
            standing[source] = choice
        elif source in standing and one_line(standing[source].chosen) != one_line(choice.chosen):
            del standing[source]
    return standing


def _runs(segments: Sequence[Segment], start: int) -> Iterator[Sequence[Segment]]:
    """The longest first."""
    for stop in range(min(start + _LONGEST_RUN, len(segments)), start, -1):
        yield segments[start:stop]


def _key(text: str, run: Sequence[Segment]) -> str:
    return one_line(text[run[0].start : run[-1].end])
