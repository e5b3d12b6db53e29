"""Applies the writer's glossary and spelling to a rewriter's results."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace

from assistant.results import Candidate, Notice, SegmentResult
from assistant.rewriting.conventions.conventions import (
    Conventions,
    Replaced,
    applied,
    edited,
    view_of,
)
from assistant.text.glossary import folded
from assistant.text.segments.prose import TERM_KIND
from assistant.text.segments.segment import Segment
from assistant.text.segments.terms import Terms
from assistant.text.words.wording import capitalised, opens_sentence

_ARTICLE_AND_TERM = re.compile(rf"\b([Aa])(n?) (\[{TERM_KIND}\d+\])")
_MARKUP = re.compile(r"[\r\n][\s>]*|[*_\\]")


@dataclass(frozen=True)
class _CorrectingSegment(Segment):
    """Applies the conventions as it restores a draft, so the text scored is the text shown."""

    restored: Callable[[str], str] = field(repr=False)

    def restore(self, rewrite: str) -> str:
        return self.restored(rewrite)


@dataclass(frozen=True)
class ConventionRewriter:
    """Makes the glossary's replacements, calls `rewrite`, and drops candidates that undo them.

    They are made first, so that no check reports the old words as lost. `score` makes
    a candidate from a source and a text.
    """

    conventions: Conventions
    rewrite: Callable[[Segment, int], SegmentResult]
    score: Callable[[str, str], Candidate]

    def result(self, segment: Segment, count: int) -> SegmentResult:
        replaced, made = self.conventions.replaced(segment)
        result = self.rewrite(self._correcting(replaced, made, hidden=False), count)
        # The model writes better around words than around placeholders, so hide them only now.
        if result.candidates and _missing_words(result.candidates[0], made):
            result = self.rewrite(self._correcting(replaced, made, hidden=True), count)
        if result.candidates and (missing := _missing_words(result.candidates[0], made)):
            notice = Notice("kept", f"kept as typed, because no rewrite has “{missing}”")
            result = replace(result, candidates=(), output=replaced.source, warnings=(notice,))
        candidates = [
            candidate for candidate in result.candidates if not _missing_words(candidate, made)
        ]

        alone = self.conventions.respelled(replaced).source
        candidates = [
            replace(c, text=alone) if c.text == replaced.source else c for c in candidates
        ]
        if result.output == replaced.source and alone != segment.source:
            # The window offers candidates only, and these changes must be among them.
            candidates.insert(0, self.score(replaced.source, alone))
            result = replace(result, output=alone, warnings=tuple(map(_reworded, result.warnings)))
        distinct: dict[str, Candidate] = {}
        for candidate in candidates:
            distinct.setdefault(candidate.text, candidate)
        return replace(result, source=segment.source, candidates=tuple(distinct.values())[:count])

    def _correcting(self, replaced: Segment, made: Sequence[Replaced], *, hidden: bool) -> Segment:
        first = len(replaced.originals) + 1
        placeholders = {f"[{TERM_KIND}{n}]": each for n, each in enumerate(made, first) if hidden}
        originals = {
            placeholder: replaced.masked[each.start : each.end]
            for placeholder, each in placeholders.items()
        }
        shown = edited(
            replace(replaced, originals={**replaced.originals, **originals}),
            [(each.start, each.end, placeholder) for placeholder, each in placeholders.items()],
        )

        def restored(draft: str) -> str:
            draft = " ".join(draft.split())
            if draft == shown.masked:
                return replaced.source
            draft = _with_typed_articles(draft, shown.masked)
            for placeholder, each in placeholders.items():
                draft = _with_words_for(draft, placeholder, each.words)
            return replaced.restore(self.conventions.conform(draft, replaced, made))

        values = {each.name: getattr(shown, each.name) for each in fields(Segment)}
        return replace(_CorrectingSegment(**values, restored=restored), source=replaced.source)


def _missing_words(candidate: Candidate, made: Sequence[Replaced]) -> str:
    """The first replacement that the candidate lacks or that a warning names, or else ""."""
    for each in made:
        words = Terms([folded(_MARKUP.sub(" ", each.words)) or each.words])
        if not any(words.find(_MARKUP.sub(" ", candidate.text))) or any(
            any(words.find(warning.message.partition(" ")[2])) for warning in candidate.warnings
        ):
            return each.words
    return ""


def _with_words_for(draft: str, placeholder: str, words: str) -> str:
    view = view_of(draft)
    edits = (
        (*match.span(), capitalised(words) if opens_sentence(view, match.start()) else words)
        for match in re.finditer(re.escape(placeholder), draft)
    )
    return applied(draft, edits)


def _with_typed_articles(draft: str, masked: str) -> str:
    """The model cannot hear whether a hidden term takes "a" or "an"."""
    typed = {match[3]: match[2] for match in _ARTICLE_AND_TERM.finditer(masked)}
    return _ARTICLE_AND_TERM.sub(lambda m: f"{m[1]}{typed.get(m[3], m[2])} {m[3]}", draft)


def _reworded(notice: Notice) -> Notice:
    message = notice.message.replace("kept as typed", "only your glossary and spelling applied", 1)
    return replace(notice, message=message)
