"""Tells text that is already formal, and so comes back as it is."""

from assistant.rewriting.scores.formality import WELL_FORMED_LIFT
from assistant.text.words.informal import informal_words
from assistant.text.words.lexicon import expand

# How unlikely, in nats, the model may find an exact copy: at any formality, and more for each
# unit of it above that of a plain sentence. Set on formal prose and on unseen informal sources.
_DOUBT = 2
_DOUBT_PER_FORMALITY = 10


def looks_formal(text: str) -> bool:
    """Whether it is free of slang, contractions and text-speak."""
    return expand(text) == text and not informal_words(text)


def is_already_formal(formality: float, copy_log_likelihood: float) -> bool:
    """Neither sign is enough alone. The score is high for any text in long words, and the model
    swaps synonyms in good prose. Neither sees grammar, which the caller checks first."""
    return -copy_log_likelihood < _DOUBT + _DOUBT_PER_FORMALITY * max(
        formality - WELL_FORMED_LIFT, 0
    )
