"""The way of one segment: candidates, checks, scores, ranking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.models.prompt import Prompt
from assistant.models.runtimes.runtime import Runtime
from assistant.results import Candidate, Notice, SegmentResult
from assistant.rewriting.candidates.lookahead import Lookahead
from assistant.rewriting.candidates.mending import mended
from assistant.rewriting.candidates.plainer import with_plain_facts, without_leftovers
from assistant.rewriting.candidates.search import Draft, Search, wording
from assistant.rewriting.checks.facts import check
from assistant.rewriting.checks.meaning_warnings import meaning_warnings
from assistant.rewriting.checks.negation import may_be_ironic
from assistant.rewriting.checks.verbatim import departures
from assistant.rewriting.ranking.liberties import liberties
from assistant.rewriting.ranking.order import Entry, passes, ranked
from assistant.rewriting.ranking.policy import StylePolicy
from assistant.rewriting.ranking.unchanged import is_already_formal, looks_formal
from assistant.rewriting.scores.scorer import Scorer
from assistant.text.segments.segment import Segment
from assistant.text.words.corrections import takes_back
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line

_RETRY = 4  # further drafts, when none has passed the checks


@dataclass(frozen=True)
class Rewriter:
    runtime: Runtime
    prompt: Prompt
    scorer: Scorer
    policy: StylePolicy
    taste: Callable[[Candidate], float] | None = None
    lookahead: Lookahead | None = None  # keeps the model's work between rewrites of one segment
    retries: bool = True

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
        source = segment.masked if self.policy.as_typed else expand(segment.masked)
        lookahead = self.lookahead or Lookahead(self.runtime, self.prompt.preamble)
        search = Search(self.runtime, self.prompt, source, lookahead)
        copy = self._copy(segment)
        if (
            copy
            and self.policy.is_formal
            and is_already_formal(copy.formality, search.log_likelihood(source))
        ):
            return [copy]
        greedy = search.write(1)
        if copy and greedy and segment.restore(greedy[0].text) == segment.source:
            return [copy]

        found: dict[tuple[str, ...], Entry] = {}

        def consider(drafts: Sequence[Draft], *, forks: bool = True) -> None:
            for draft in drafts:
                text = self._mended(source, self.policy.in_place(source, draft.text, segment.fit))
                key = wording(segment.restore(text))
                # A copy keeps the meaning perfectly, so it would outscore the real rewrites.
                if key not in found and not (forks and wording(text) == wording(source)):
                    found[key] = self._entry(segment, source, Draft(text, draft.log_likelihood))

        def must_retry() -> bool:
            return self.retries and not any(passes(entry.candidate) for entry in found.values())

        consider(greedy, forks=False)
        # Forks would nearly all repeat slang that the model ignored a hint about.
        drops_slang = greedy and not self.policy.informal
        if drops_slang and (plainer := without_leftovers(source, greedy[0].text)) != source:
            search = Search(self.runtime, self.prompt, plainer, lookahead)
            consider(search.write(1), forks=False)
        consider(search.write(max(count - max(len(found), 1), 0)))
        if must_retry() and (plainer := with_plain_facts(source)) != source:
            search = Search(self.runtime, self.prompt, plainer, lookahead)
            consider(search.write(1), forks=False)
        if must_retry():
            consider(search.write(_RETRY))
        return ranked(found.values(), literal=_is_literal(Line(source)), taste=self.taste)[:count]

    def _copy(self, segment: Segment) -> Candidate | None:
        """The source as a candidate, if it may be in the style already."""
        if not self.policy.informal and not looks_formal(segment.masked):
            return None
        copy = self.scorer.candidate(segment.source, segment.source)
        return copy if self.policy.is_formal or copy.style > 0 else None

    def _mended(self, source: str, draft: str) -> str:
        """A draft that passes the checks has spelled out a typo, not miscopied a name."""
        fails = check(source, self.policy.claims(source, draft), may_change=self.policy.may_change)
        return mended(source, draft) if fails else draft

    def _entry(self, segment: Segment, source: str, draft: Draft) -> Entry:
        policy = self.policy
        text = policy.claims(source, draft.text)
        scored = self.scorer.candidate(segment.source, *map(segment.restore, (draft.text, text)))
        failures = check(source, text, originals=segment.originals, may_change=policy.may_change)
        if policy.as_typed:
            warnings = failures + departures(source, text)
        else:
            warnings = failures + meaning_warnings(
                source,
                text,
                scored.preservation,
                informal=policy.informal,
                direct="hedge" in policy.may_change,
                may_stay=policy.lets_stay,
            )
        taken = liberties(Line(source), Line(text), counts_hedges=policy.is_formal)
        return Entry(replace(scored, warnings=warnings), draft.log_likelihood, taken)


def _is_literal(source: Line) -> bool:
    return not may_be_ironic(source) and not takes_back(source)


def _kept(
    segment: Segment, kind: str, cause: str, candidates: Sequence[Candidate] = ()
) -> SegmentResult:
    notice = Notice(kind, f"kept as typed, because {cause}")
    return SegmentResult(
        segment.start, segment.end, segment.source, tuple(candidates), segment.source, (notice,)
    )
