"""The way of one segment: candidates, checks, scores, ranking."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from assistant.candidates.prompt import Prompt
from assistant.candidates.search import Search
from assistant.checks.facts import check
from assistant.checks.informal import informal_words
from assistant.ranking.order import passes, ranked
from assistant.results import Candidate, Notice, SegmentResult
from assistant.runtimes.runtime import Runtime
from assistant.scores.scorer import Scorer
from assistant.segments.lexicon import expand
from assistant.segments.segment import Segment

_RETRY = 4  # further drafts when none has passed the checks


@dataclass(frozen=True)
class Rewriter:
    runtime: Runtime
    prompt: Prompt
    scorer: Scorer
    may_change: Collection[str]

    def rewrite(self, segment: Segment, count: int) -> SegmentResult:
        if not segment.english:
            return _kept(segment, [], Notice("language", "left alone, as it is not in English"))
        candidates = self._candidates(segment, count)
        if not candidates:
            return _kept(segment, [], Notice("kept", "kept as typed: no rewrite was finished"))
        best = candidates[0]
        if not passes(best):
            cause = (
                f"kept as typed: no rewrite passed the checks (the best {best.warnings[0].message})"
            )
            return _kept(segment, candidates, Notice("kept", cause))
        return SegmentResult(
            segment.start, segment.end, segment.source, tuple(candidates), best.text, best.warnings
        )

    def _candidates(self, segment: Segment, count: int) -> list[Candidate]:
        source = expand(segment.masked)
        search = Search(self.runtime, self.prompt, source)
        found: dict[str, Candidate] = {}

        def write(drafts: int) -> None:
            for draft in search.write(drafts):
                wording = " ".join(re.findall(r"\w+", draft.text.casefold()))
                if wording not in found:
                    found[wording] = self._judged(segment, source, draft.text)

        write(1)
        write(count - 1)
        if not any(map(passes, found.values())):
            write(_RETRY)
        return ranked(found.values())[:count]

    def _judged(self, segment: Segment, source: str, draft: str) -> Candidate:
        warnings = check(source, draft, originals=segment.originals, may_change=self.may_change)
        warnings += tuple(
            Notice("informal", f"still says “{words}”") for words in informal_words(draft)
        )
        return self.scorer.candidate(segment.source, segment.restore(draft), warnings)


def _kept(segment: Segment, candidates: list[Candidate], reason: Notice) -> SegmentResult:
    return SegmentResult(
        segment.start, segment.end, segment.source, tuple(candidates), segment.source, (reason,)
    )
