"""Rewriting on an added base, which may lack characters or positions that ours have."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistant.errors import TooLongError
from assistant.models.backbones.prompt import UNREADABLE, BackbonePrompt
from assistant.results import Candidate, Notice, SegmentResult
from assistant.rewriting.ranking.order import passes
from assistant.rewriting.rewriter import Rewriter
from assistant.text.segments.segment import Segment

_REMAINS = re.compile(rf"{UNREADABLE}|&#|&[a-z]|#\d+;|\b[lg]t;")  # of an escape that was miscopied


class GuardedRewriter(Rewriter):
    def write_ahead(self, segments: Iterable[Segment]) -> Iterator[None]:
        """Nothing is written ahead, since one text that is too long would stop the others."""
        return iter(())

    def rewrite(self, segment: Segment, count: int) -> SegmentResult:
        assert isinstance(self.prompt, BackbonePrompt)
        try:
            return guarded(super().rewrite(segment, count), self.prompt)
        except TooLongError:
            if self.lookahead:
                self.lookahead.forget()
            cause = Notice("kept", "kept as typed, because it is too long for this model")
            source = segment.source
            return SegmentResult(segment.start, segment.end, source, (), source, (cause,))


def guarded(result: SegmentResult, prompt: BackbonePrompt) -> SegmentResult:
    """Without the candidates that garble an escaped character, and warning of each one dropped."""

    def escaped(text: str) -> set[str]:
        return {each for each in set(text) if not each.isspace() and prompt.lacks(each)}

    def is_garbled(text: str) -> bool:
        more_remains = len(_REMAINS.findall(text)) > len(_REMAINS.findall(result.source))
        return more_remains or bool(escaped(text) - escaped(result.source))

    def warned(candidate: Candidate) -> Candidate:
        lost = sorted(escaped(result.source) - set(candidate.text))
        notices = (Notice("character", f"drops “{character}”") for character in lost)
        return replace(candidate, warnings=(*candidate.warnings, *notices))

    left = tuple(warned(each) for each in result.candidates if not is_garbled(each.text))
    if not result.candidates or not passes(result.candidates[0]):
        return replace(result, candidates=left)
    if left and passes(left[0]):
        return replace(result, candidates=left, output=left[0].text, warnings=left[0].warnings)
    cause = Notice("kept", "kept as typed, because the model garbled some characters")
    return replace(result, candidates=left, output=result.source, warnings=(cause,))
