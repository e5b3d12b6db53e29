"""Each sentence of a review as it was, and as it is with the rewrites that are not rejected."""

from dataclasses import dataclass

from assistant.results import Candidate
from ui.review.review import Review
from ui.review.suggestion import Fate, Suggestion


@dataclass(frozen=True)
class Comparison:
    before: str
    after: str
    candidate: Candidate | None = None  # with the scores of `after`, unless the user altered it

    @property
    def preservation(self) -> float | None:
        if self.after == self.before:
            return 1
        return self.candidate.preservation if self.candidate else None


def comparisons(review: Review) -> list[Comparison]:
    """Leaves out what has no candidates, such as other languages, and what was dropped."""
    return [Comparison(each.source, each.source) for each in review.already_fine] + [
        _comparison(each)
        for each in review.suggestions
        if each.candidates and each.stage.fate is not Fate.DROPPED
    ]


def _comparison(suggestion: Suggestion) -> Comparison:
    stage, result = suggestion.stage, suggestion.result
    after = stage.text
    if stage.fate is Fate.PENDING:
        after = stage.revision.proposal if stage.revision else result.output
    scored = (candidate for candidate in suggestion.candidates if candidate.text == after)
    return Comparison(result.source, after, next(scored, None))
