"""The way of one segment: candidates, checks, scores, ranking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from assistant.candidates.mending import mended
from assistant.candidates.prompt import Prompt
from assistant.candidates.search import Draft, Search, wording
from assistant.checks.facts import check
from assistant.checks.informal import informal_words
from assistant.ranking.order import passes, ranked
from assistant.ranking.unchanged import is_already_formal, looks_formal
from assistant.results import Candidate, Notice, SegmentResult
from assistant.runtimes.runtime import Runtime
from assistant.scores.scorer import Scorer
from assistant.segments.lexicon import expand
from assistant.segments.segment import Segment

_RETRY = 4  # further drafts, when none has passed the checks


@dataclass(frozen=True)
class Rewriter:
    runtime: Runtime
    prompt: Prompt
    scorer: Scorer
    may_change: Collection[str]

    def rewrite(self, segment: Segment, count: int) -> SegmentResult:
        if not segment.english:
            return _kept(segment, "language", "it is not in English")
        candidates = self._candidates(segment, count)
        if not candidates:
            return _kept(segment, "kept", "no rewrite was found")
        best = candidates[0]
        if not passes(best):
            cause = f"no rewrite passed the checks (the best {best.warnings[0].message})"
            return _kept(segment, "kept", cause, candidates)
        return SegmentResult(
            segment.start, segment.end, segment.source, tuple(candidates), best.text, best.warnings
        )

    def _candidates(self, segment: Segment, count: int) -> list[Candidate]:
        source = expand(segment.masked)
        search = Search(self.runtime, self.prompt, source)
        copy = None
        if looks_formal(segment.masked):
            copy = self.scorer.candidate(segment.source, segment.source)
        if copy and is_already_formal(copy.formality, search.log_likelihood(source)):
            return [copy]
        greedy = search.write(1)
        if copy and greedy and segment.restore(greedy[0].text) == segment.source:
            return [copy]

        found: dict[tuple[str, ...], tuple[Candidate, float]] = {}

        def consider(drafts: Sequence[Draft], *, forks: bool = True) -> None:
            for draft in drafts:
                draft = self._mended(source, draft)
                text = segment.restore(draft.text)
                # A copy keeps the meaning perfectly, so it would outscore the real rewrites.
                is_copy = wording(draft.text) == wording(source)
                if wording(text) not in found and not (forks and is_copy):
                    warnings = self._warnings(segment, source, draft.text)
                    candidate = self.scorer.candidate(segment.source, text, warnings)
                    found[wording(text)] = candidate, draft.log_likelihood

        consider(greedy, forks=False)
        consider(search.write(count - 1))
        if not any(passes(candidate) for candidate, _ in found.values()):
            consider(search.write(_RETRY))
        return ranked(found.values())[:count]

    def _mended(self, source: str, draft: Draft) -> Draft:
        """A draft that passes the checks has spelled out a typo, not miscopied a name."""
        if not check(source, draft.text, may_change=self.may_change):
            return draft
        return Draft(mended(source, draft.text), draft.log_likelihood)

    def _warnings(self, segment: Segment, source: str, draft: str) -> tuple[Notice, ...]:
        failures = check(source, draft, originals=segment.originals, may_change=self.may_change)
        left = dict.fromkeys(informal_words(draft))
        return (*failures, *(Notice("informal", f"still says “{words}”") for words in left))


def _kept(
    segment: Segment, kind: str, cause: str, candidates: Sequence[Candidate] = ()
) -> SegmentResult:
    notice = Notice(kind, f"kept as typed, because {cause}")
    return SegmentResult(
        segment.start, segment.end, segment.source, tuple(candidates), segment.source, (notice,)
    )
