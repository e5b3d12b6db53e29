"""Rewrites one segment in four steps: prepare, generate, verify, rank."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.models.prompt import Prompt
from assistant.models.runtimes.runtime import Runtime
from assistant.results import Candidate, Notice, SegmentResult
from assistant.rewriting.candidates.least_change import least_change
from assistant.rewriting.candidates.lookahead import Lookahead
from assistant.rewriting.candidates.mending import mended, with_terms_as_typed
from assistant.rewriting.candidates.plainer import with_plain_facts, without_leftovers
from assistant.rewriting.candidates.search import Draft, Search, wording
from assistant.rewriting.checks.facts import Analysis
from assistant.rewriting.ranking.guesswork import in_doubt_if_guessed
from assistant.rewriting.ranking.order import Entry, is_trusted, passes, ranked
from assistant.rewriting.ranking.policy import StylePolicy
from assistant.rewriting.ranking.unchanged import (
    is_already_formal,
    is_easily_copied,
    is_plainly_correct,
    is_plainly_formal,
    looks_formal,
    swaps_known_words,
)
from assistant.rewriting.scores.scorer import Scorer
from assistant.rewriting.verification import Source, grammar_warnings, verified
from assistant.text.segments.fitting import Place
from assistant.text.segments.segment import Segment
from assistant.text.words.lexicon import expand
from assistant.text.words.line import line_of
from assistant.text.words.lists import read

_RETRY = 4  # further drafts, when none can be trusted
_TO_CHOOSE_FROM = 4  # drafts, however few are asked for
_SURE, _GOOD = 0.9, 0.7  # the preservation and overall scores of a first draft that needs no rival
_DOUBTFUL_GRAMMAR = 0.4  # that of a first draft whose rivals may have better
_MENDABLE = ("protected", "number", "name")  # the kinds of failure that a miscopied word causes

Entries = dict[tuple[str, ...], Entry]  # by their words, in the order of writing


@dataclass(frozen=True)
class _Prepared:
    segment: Segment
    source: Source
    prompted: str  # what the model reads
    lookahead: Lookahead
    may_stay: bool  # whether nothing shows that it is out of style
    has_mistake: bool  # whether it looks formal, but its grammar is in doubt
    stays: bool  # whether it is so plainly in style that the model need not read it


@dataclass(frozen=True)
class Rewriter:
    runtime: Runtime
    prompt: Prompt
    scorer: Scorer
    policy: StylePolicy
    copy_margin: float = 1.0  # this and the next are the base's own; see `Base`
    unsure_below: float | None = None
    taste: Callable[[Candidate], float] | None = None
    lookahead: Lookahead | None = None  # keeps the model's work between rewrites
    retries: bool = True

    def rewrite(self, segment: Segment, count: int) -> SegmentResult:
        if not segment.english:
            return _kept(segment, "language", "it is not in English")
        if sign_off := self._sign_off(segment):
            return _result(segment, [self.scorer.scored(segment.restore(sign_off), 1.0)])
        text = self._prepare(segment)

        if self._is_left_alone(text):
            return _result(segment, [self.scorer.scored(segment.source, 1.0)])
        drafts, search = self._generate(text)

        entries = self._verify(text, drafts, {})
        entries = self._verify(text, self._alternatives(search, entries, count), entries)
        if self._must_retry(text, entries) and drafts:
            cautious = least_change(with_plain_facts(text.prompted), drafts[0].text)
            entries = self._verify(text, self._search(text, cautious).write(1), entries)
        if self._must_retry(text, entries):
            entries = self._verify(text, search.write(_RETRY), entries)

        best = self._rank(text, entries, count)
        if best and not passes(best[0]) and self.retries and drafts:
            best = [*self._least_change(text, drafts[0], best[0]), *best][:count]
        if self.unsure_below is not None and self.policy.is_formal:
            source = text.source.analysis.line
            best = in_doubt_if_guessed(source, best, entries.values(), self.unsure_below)
        return _result(segment, best)

    def write_ahead(self, segments: Iterable[Segment]) -> Iterator[None]:
        """Put their first drafts into the lookahead together, which takes fewer passes than one by
        one. It pauses before each pass."""
        searches = []
        for text in (self._prepare(s) for s in segments if s.english and not self._sign_off(s)):
            yield
            if not self._is_already_formal(text):
                searches.append(self._search(text, text.prompted))
        yield from Search.write_ahead(searches)

    def _sign_off(self, segment: Segment) -> str | None:
        """A formal sign-off shares no words with an informal one, so a model forgets it in
        training. One that has learned from the user may know their own."""
        is_by_rule = self.policy.is_formal and not self.policy.personal
        if not is_by_rule or segment.fit.place is not Place.SURE_SIGN_OFF:
            return None
        line = line_of(segment.masked.rstrip(",.!"))
        found = read("informal", "sign_offs", line, 0)
        is_all = found and found[1] == len(line.words) and segment.masked.startswith(line.text)
        return found[0] + "," * (line.text != segment.masked) if found and is_all else None

    def _prepare(self, segment: Segment) -> _Prepared:
        analysis = _analysis_of(segment.masked)
        policy = self.policy
        is_formal = not policy.informal and looks_formal(segment.masked)
        verifier, line = self.scorer.verifier, analysis.line
        has_mistake = is_formal and policy.is_formal and bool(grammar_warnings(line, verifier))
        stays = (
            is_formal
            and policy.is_formal
            and not policy.personal
            and is_plainly_formal(
                line, self.scorer.formality(segment.source), verifier.grammar(line).soundness
            )
        )
        is_in_style = (is_formal or policy.informal) and (
            policy.score is None or policy.as_typed or policy.score(segment.source) > 0
        )
        return _Prepared(
            segment,
            Source(segment.source, analysis, segment.originals, segment.restore),
            segment.masked if policy.as_typed else analysis.masked,
            self.lookahead or Lookahead(self.runtime, self.prompt.preamble),
            may_stay=is_in_style and not has_mistake,
            has_mistake=has_mistake,
            stays=stays,
        )

    def _search(self, text: _Prepared, prompted: str) -> Search:
        return Search(self.runtime, self.prompt, prompted, text.lookahead)

    def _is_already_formal(self, text: _Prepared) -> bool:
        """Whether it plainly is, or the model would nearly as soon copy it as change it."""
        if text.stays or not (text.may_stay and self.policy.is_formal):
            return text.stays
        copy = self._search(text, text.prompted).log_likelihood(text.prompted)
        formality = self.scorer.formality(text.segment.source)
        return is_already_formal(formality, copy / self.copy_margin)

    def _is_left_alone(self, text: _Prepared) -> bool:
        if self._is_already_formal(text):
            return True
        # The lookahead keeps the model's work, so writing this draft again costs nothing.
        first = self._search(text, text.prompted).write(1) if text.may_stay else []
        return any(
            text.segment.restore(draft.text) == text.segment.source or self._meddles(text, draft)
            for draft in first
        )

    def _meddles(self, text: _Prepared, draft: Draft) -> bool:
        """Whether a style that keeps the writer's words would swap some that are right."""
        if not self.policy.as_typed or self.policy.personal:
            return False
        line = line_of(text.prompted)
        return (
            swaps_known_words(line, line_of(draft.text))
            and is_plainly_correct(line, self.scorer.verifier.grammar(line).soundness)
            and is_easily_copied(self._search(text, text.prompted).log_likelihood(text.prompted))
        )

    def _generate(self, text: _Prepared) -> tuple[list[Draft], Search]:
        """The likeliest draft, and the search that can write more."""
        search = self._search(text, text.prompted)
        drafts = search.write(1)
        # Forks would nearly all repeat slang that the model left in, so that is explained first.
        if drafts and not self.policy.informal:
            plainer = without_leftovers(text.prompted, drafts[0].text)
            if plainer != text.prompted:
                search = self._search(text, plainer)
                drafts += search.write(1)
        return drafts, search

    def _alternatives(self, search: Search, entries: Entries, count: int) -> list[Draft]:
        """Enough for `count` candidates, or to choose from if the first may well be bettered or
        the user has a taste."""
        sound = [entry.candidate for entry in entries.values() if not entry.candidate.warnings]
        is_good = any(each.preservation > _SURE and each.overall > _GOOD for each in sound)
        chooses = self.retries and (self.taste or not is_good or _doubts_grammar(entries))
        wanted = max(count, _TO_CHOOSE_FROM) if chooses else count
        return search.write(max(wanted - max(len(entries), 1), 0), may_rejoin=bool(sound))

    def _verify(self, text: _Prepared, drafts: Iterable[Draft], earlier: Entries) -> Entries:
        """`earlier`, and an entry for each draft that has other words."""
        entries = dict(earlier)
        for draft in drafts:
            rewrite = with_terms_as_typed(text.prompted, draft.text)
            rewrite = self.policy.in_place(text.prompted, rewrite, text.segment.fit)
            # A copy keeps the meaning perfectly, so as a fork it would outscore the real rewrites.
            if entries and wording(rewrite) == wording(text.prompted):
                continue
            candidate = self._candidate(text, rewrite)
            if any(warning.kind in _MENDABLE for warning in candidate.warnings):
                candidate = self._candidate(text, rewrite := mended(text.prompted, rewrite))
            figures = _reworded_figures(text.source.analysis, rewrite)
            grammar = self._grammar(rewrite, entries)
            entry = Entry(candidate, draft.log_likelihood, figures, not entries, grammar)
            entries.setdefault(wording(candidate.text), entry)
        return entries

    def _grammar(self, rewrite: str, earlier: Entries) -> float:
        """It counts only where the first draft's is in doubt, so most rivals need no reading."""
        if not (self.retries and self.policy.is_formal) or (
            earlier and not _doubts_grammar(earlier)
        ):
            return 1.0
        soundness = self.scorer.verifier.grammar(line_of(rewrite)).soundness
        return soundness if earlier or soundness < _DOUBTFUL_GRAMMAR else 1.0

    def _candidate(self, text: _Prepared, rewrite: str) -> Candidate:
        candidate = verified(text.source, rewrite, self.scorer, self.policy)
        if not text.has_mistake:
            return candidate
        mistakes = grammar_warnings(line_of(rewrite), self.scorer.verifier)
        return replace(candidate, warnings=candidate.warnings + mistakes)

    def _must_retry(self, text: _Prepared, entries: Entries) -> bool:
        is_enough = passes if text.source.analysis.may_be_ironic else is_trusted
        return self.retries and not any(is_enough(each.candidate) for each in entries.values())

    def _rank(self, text: _Prepared, entries: Entries, count: int) -> list[Candidate]:
        # A style that keeps the writer's words is not told from its rivals by the style's score.
        best = ranked(entries.values(), count, by_scores=not self.policy.as_typed, taste=self.taste)
        if text.source.analysis.may_be_ironic:
            # The generator sees through sarcasm more often than the verifier does.
            first = [each.candidate for each in entries.values() if passes(each.candidate)][:1]
            return [*first, *(each for each in best if each not in first)][:count]
        return best

    def _least_change(self, text: _Prepared, draft: Draft, failed: Candidate) -> list[Candidate]:
        """It is offered only if it changes something, and is itself trusted."""
        if self.policy.informal:
            return []
        least = self._candidate(text, least_change(text.prompted, draft.text))
        if least.text == text.segment.source or not is_trusted(least):
            return []
        cause = failed.warnings[0]
        message = f"changes little, because a fuller one {cause.message}"
        notice = Notice("minimal", message, cause.source_words)
        return [replace(least, warnings=(notice, *least.warnings))]


@lru_cache(maxsize=32)
def _analysis_of(masked: str) -> Analysis:
    return Analysis(expand(masked))


def _doubts_grammar(entries: Entries) -> bool:
    return any(entry.grammar < _DOUBTFUL_GRAMMAR for entry in entries.values())


def _reworded_figures(source: Analysis, rewrite: str) -> int:
    words = source.line.words
    typed = {
        w for m in source.numbers if m.firm for w in words[m.first : m.stop] if w[0].isdecimal()
    }
    return len(typed - line_of(rewrite).vocabulary) if typed else 0


def _result(segment: Segment, candidates: Sequence[Candidate]) -> SegmentResult:
    if not candidates:
        return _kept(segment, "kept", "no rewrite was found")
    best = candidates[0]
    if not passes(best):
        cause = f"no rewrite passed the checks (the best {best.warnings[0].message})"
        return _kept(segment, "kept", cause, candidates)
    return SegmentResult(
        segment.start, segment.end, segment.source, tuple(candidates), best.text, best.warnings
    )


def _kept(
    segment: Segment, kind: str, cause: str, candidates: Sequence[Candidate] = ()
) -> SegmentResult:
    notice = Notice(kind, f"kept as typed, because {cause}")
    return SegmentResult(
        segment.start, segment.end, segment.source, tuple(candidates), segment.source, (notice,)
    )
