"""Holds a rewriter's results to the writer's glossary and spelling."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace

from assistant.results import Candidate, Notice, SegmentResult
from assistant.rewriting.conventions.conventions import Conventions, Made, applied, edited, view_of
from assistant.text.glossary import folded
from assistant.text.segments.prose import TERM_KIND
from assistant.text.segments.segment import Segment
from assistant.text.segments.terms import Terms
from assistant.text.words.wording import capitalised, opens_sentence

_ARTICLE_AND_TERM = re.compile(rf"\b([Aa])(n?) (\[{TERM_KIND}\d+\])")
_MARKUP = re.compile(r"[\r\n][\s>]*|[*_\\]")


@dataclass(frozen=True)
class _Steered(Segment):
    """Puts each draft right as it is restored, so that what is scored is what is shown."""

    restored: Callable[[str], str] = field(repr=False)

    def restore(self, rewrite: str) -> str:
        return self.restored(rewrite)


@dataclass(frozen=True)
class Conforming:
    """`rewrite` is given the segment with its replacements made, so no check misses the old words.

    `score` makes a candidate from a source and a text.
    """

    conventions: Conventions
    rewrite: Callable[[Segment, int], SegmentResult]
    score: Callable[[str, str], Candidate]

    def result(self, segment: Segment, count: int) -> SegmentResult:
        ready, made = self.conventions.replaced(segment)
        result = self.rewrite(self._steered(ready, made, sealed=False), count)
        # The model writes better around words than around placeholders, so they are a second try.
        if result.candidates and _lost(result.candidates[0], made):
            result = self.rewrite(self._steered(ready, made, sealed=True), count)
        if result.candidates and (lost := _lost(result.candidates[0], made)):
            notice = Notice("kept", f"kept as typed, because no rewrite has “{lost}”")
            result = replace(result, candidates=(), output=ready.source, warnings=(notice,))
        candidates = [candidate for candidate in result.candidates if not _lost(candidate, made)]

        alone = self.conventions.respelled(ready).source
        candidates = [replace(c, text=alone) if c.text == ready.source else c for c in candidates]
        if result.output == ready.source and alone != segment.source:
            # The window offers candidates only, and these changes must be among them.
            candidates.insert(0, self.score(ready.source, alone))
            result = replace(result, output=alone, warnings=tuple(map(_amended, result.warnings)))
        distinct: dict[str, Candidate] = {}
        for candidate in candidates:
            distinct.setdefault(candidate.text, candidate)
        return replace(result, source=segment.source, candidates=tuple(distinct.values())[:count])

    def _steered(self, ready: Segment, made: Sequence[Made], *, sealed: bool) -> Segment:
        first = len(ready.originals) + 1
        seals = {f"[{TERM_KIND}{n}]": each for n, each in enumerate(made, first) if sealed}
        originals = {seal: ready.masked[each.start : each.end] for seal, each in seals.items()}
        shown = edited(
            replace(ready, originals={**ready.originals, **originals}),
            [(each.start, each.end, seal) for seal, each in seals.items()],
        )

        def restored(draft: str) -> str:
            draft = " ".join(draft.split())
            if draft == shown.masked:
                return ready.source
            draft = _with_typed_articles(draft, shown.masked)
            for seal, each in seals.items():
                draft = _unsealed(draft, seal, each.words)
            return ready.restore(self.conventions.conform(draft, ready, made))

        values = {each.name: getattr(shown, each.name) for each in fields(Segment)}
        return replace(_Steered(**values, restored=restored), source=ready.source)


def _lost(candidate: Candidate, made: Sequence[Made]) -> str:
    """A replacement that the candidate lacks, or that a check objects to."""
    for each in made:
        words = Terms([folded(_MARKUP.sub(" ", each.words)) or each.words])
        if not any(words.find(_MARKUP.sub(" ", candidate.text))) or any(
            any(words.find(warning.message.partition(" ")[2])) for warning in candidate.warnings
        ):
            return each.words
    return ""


def _unsealed(draft: str, seal: str, words: str) -> str:
    view = view_of(draft)
    edits = (
        (*match.span(), capitalised(words) if opens_sentence(view, match.start()) else words)
        for match in re.finditer(re.escape(seal), draft)
    )
    return applied(draft, edits)


def _with_typed_articles(draft: str, masked: str) -> str:
    """The model cannot hear whether a hidden term takes "a" or "an"."""
    typed = {match[3]: match[2] for match in _ARTICLE_AND_TERM.finditer(masked)}
    return _ARTICLE_AND_TERM.sub(lambda m: f"{m[1]}{typed.get(m[3], m[2])} {m[3]}", draft)


def _amended(notice: Notice) -> Notice:
    message = notice.message.replace("kept as typed", "only your glossary and spelling applied", 1)
    return replace(notice, message=message)
