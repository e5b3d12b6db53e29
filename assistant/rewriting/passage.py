"""Takes a text's sentences through a rewriter, with the least work for the model."""

from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.results import FirstCandidate, Progress, SegmentResult
from assistant.rewriting.candidates.lookahead import Lookahead
from assistant.rewriting.conventions.conforming import ConventionRewriter
from assistant.rewriting.conventions.conventions import Conventions
from assistant.rewriting.ranking.order import is_trusted
from assistant.rewriting.recall import Recall
from assistant.rewriting.rewriter import Rewriter
from assistant.rewriting.sentence_cache import SentenceCache
from assistant.text.segments.segment import Segment

Run = Sequence[Segment]  # one sentence, or several that a stored choice corrects together

_GROUP = 450  # characters; each token attends over the whole group, so more would be no faster
_LEAST_SHARE = 40  # characters; even the shortest text has its hints and its forks


@dataclass(frozen=True)
class Passage:
    text: str
    conventions: Conventions
    recall: Recall
    count: int  # of candidates
    cache: SentenceCache
    models: Hashable  # whatever else a cached result depends on

    def steps(
        self, rewriter: Rewriter, segments: Sequence[Segment], first: int, doing: str
    ) -> Iterator[Progress | SegmentResult]:
        """The results from the `first` on. `doing` is the message of the progress between."""
        runs = list(self.recall.runs(self.text, segments))
        for group in _groups(runs, first):
            # The texts of a group share the model's passes, and its work lasts until the next.
            lookahead = Lookahead(rewriter.runtime, rewriter.prompt.preamble)
            rewriter = replace(rewriter, lookahead=lookahead, taste=self.recall.taste)
            new = [runs[at][0] for at in group if self._is_new(runs[at])]
            if len(new) > 1:
                for _ in rewriter.write_ahead(self.conventions.replaced(each)[0] for each in new):
                    yield Progress(doing, group.start, len(runs))
            for at in group:
                yield (progress := Progress(doing, at, len(runs)))
                yield (yield from self._result(rewriter, runs[at], progress))

    @property
    def _setting(self) -> Hashable:
        return self.models, self.count, self.conventions.identity, self.recall.taste

    def _is_new(self, run: Run) -> bool:
        return not (self.recall.corrects(self.text, run) or self.cache.find(run[0], self._setting))

    def _result(
        self, rewriter: Rewriter, run: Run, progress: Progress
    ) -> Generator[FirstCandidate, None, SegmentResult]:
        """Yields one candidate early, and reuses the model's work on it to write the rest."""
        segment = run[0]
        if self.recall.corrects(self.text, run):
            return self.recall.result(self.text, run, self._conforming(rewriter), self.count)
        if result := self.cache.find(segment, self._setting):
            return result
        if self.count > 1:
            first = self._conforming(replace(rewriter, retries=False)).result(segment, 1)
            for each in first.candidates:
                if is_trusted(each) and each.text != segment.source:
                    yield FirstCandidate(**vars(progress), source=segment.source, candidate=each)
        result = self._conforming(rewriter).result(segment, self.count)
        self.cache.keep(segment, self._setting, result)
        return result

    def _conforming(self, rewriter: Rewriter) -> ConventionRewriter:
        return ConventionRewriter(self.conventions, rewriter.rewrite, rewriter.scorer.candidate)


def _groups(runs: Sequence[Run], first: int) -> Iterator[range]:
    """The places of `runs`, from `first`. That one is alone, so that it is shown soon."""
    start, room = first, 0
    for at in range(first + 1, len(runs)):
        share = max(len(runs[at][0].masked), _LEAST_SHARE)
        room -= share
        if room < 0:
            yield range(start, at)
            start, room = at, _GROUP - share
    if start < len(runs):
        yield range(start, len(runs))
