"""Makes a pair from a sentence in someone's voice: its neutral paraphrase, and the sentence."""

from collections.abc import Callable, Iterator, Sequence

from assistant.results import Result, SegmentResult, assemble
from assistant.rewriting.candidates.search import wording
from assistant.rewriting.ranking.order import is_trusted
from assistant.styles.pool import Style
from assistant.text.examples.pair import MAX_CHARACTERS, Pair
from assistant.training.pairs import prepare

# `plain` is trained to take any voice out. The others are for where it copies or fails.
NEUTRAL_STYLES = ("plain", "formal", "concise")


def pair_for(
    sentence: str, neutral: Sequence[Style], rewrite: Callable[[Style, str], Result]
) -> Pair | None:
    """Other words if any style finds some, or else other case and punctuation, or else None."""
    fallback = None
    for style in neutral:
        for paraphrase in _paraphrases(sentence, rewrite(style, sentence)):
            pair = Pair(paraphrase, sentence)
            if paraphrase == sentence or len(paraphrase) > MAX_CHARACTERS or not prepare(pair):
                continue
            if wording(paraphrase) != wording(sentence):
                return pair
            fallback = fallback or pair
    return fallback


def _paraphrases(sentence: str, result: Result) -> Iterator[str]:
    """Best first. Learning the way back from a changed meaning would teach changing it."""
    sound = [_sound(segment) for segment in result.segments]
    for place in range(max(map(len, sound), default=0)):
        yield assemble(sentence, (each[min(place, len(each) - 1)] for each in sound)).output


def _sound(segment: SegmentResult) -> list[SegmentResult]:
    texts = [candidate.text for candidate in segment.candidates if is_trusted(candidate)]
    start, end, source = segment.start, segment.end, segment.source
    return [SegmentResult(start, end, source, (), text) for text in texts or [source]]
