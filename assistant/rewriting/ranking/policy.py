"""What a blend of styles asks of a rewrite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.rewriting.checks.contractions import is_contraction
from assistant.rewriting.pet_phrases import digest_of, without_pet_phrases
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.style import StyleScore
from assistant.styles.personal import PersonalStyle
from assistant.styles.pool import Style
from assistant.styles.profile import load_profile
from assistant.text.segments.fitting import Fit

_FORMAL = "formal"


@dataclass(frozen=True)
class StylePolicy:
    """The defaults are those of `formal` alone."""

    score: Callable[[str], float] | None = None  # takes formality's place, in [-1, 1]
    may_change: frozenset[str] = frozenset()  # kinds of change that are no failure
    informal: bool = False  # slang and contractions may stay
    as_typed: bool = False  # the writer's words stay, so text-speak is not spelled out
    pet_phrases: frozenset[str] = frozenset()
    contractions: bool = False  # they may stay, though slang may not
    personal: bool = False  # an adapter has learned from the user's choices

    @property
    def is_formal(self) -> bool:
        return self.score is None

    def lets_stay(self, words: str) -> bool:
        """Whether informal words are a habit of the user's, and so call for no warning."""
        return (self.contractions and is_contraction(words)) or digest_of(words) in self.pet_phrases

    def claims(self, source: str, rewrite: str) -> str:
        """The part of a rewrite that must say what the source does."""
        return without_pet_phrases(source, rewrite, self.pet_phrases)

    def in_place(self, source: str, rewrite: str, fit: Fit) -> str:
        """The user's pet phrase may open or close a paragraph, but not each sentence of it."""
        if not self.personal or (fit.is_first and fit.is_last):
            return rewrite
        text = without_pet_phrases(
            source, rewrite, self.pet_phrases, opening=not fit.is_first, closing=not fit.is_last
        )
        return text[0].upper() + text[1:] if rewrite[:1].isupper() else text


def policy_for(blend: Sequence[tuple[Style, float]], formality: Formality) -> StylePolicy:
    """A blend may do what any of its styles may, and scores as their weighted mean."""
    total = sum(weight for _, weight in blend)
    scores = [(_score_of(style, formality), weight / total) for style, weight in blend]
    cards = [style.card for style, _ in blend]
    learned = [style for style, _ in blend if isinstance(style, PersonalStyle)]

    may_change = {kind for card in cards for kind in card.may_change}
    # The verifier knows the shipped styles, and can only doubt what another one rewords.
    if not all(style.shipped for style, _ in blend):
        may_change.add("content")

    def score(text: str) -> float:
        return sum(share * each(text) for each, share in scores)

    return StylePolicy(
        None if all(style.name == _FORMAL for style, _ in blend) else score,
        frozenset(may_change),
        informal=any(card.informal for card in cards),
        as_typed=all(card.as_typed for card in cards),
        pet_phrases=frozenset(phrase for card in cards for phrase in card.pet_phrases),
        contractions=any(style.contractions for style in learned),
        personal=bool(learned),
    )


def _score_of(style: Style, formality: Formality) -> Callable[[str], float]:
    if style.name == _FORMAL:
        return formality
    return StyleScore(load_profile(style.profile_file), formality.features)
