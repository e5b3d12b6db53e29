"""Tells text that is already formal, and so comes back as it is."""

from assistant.text.words.informal import informal_words
from assistant.text.words.lexicon import expand

# How unlikely, in nats, the model may find an exact copy: at any formality, and more for each
# unit of it above zero. Set on formal prose and on informal sources that `best` was not shown.
_DOUBT = 2
_DOUBT_PER_FORMALITY = 10


def looks_formal(text: str) -> bool:
    """Whether it is free of slang, contractions and text-speak."""
    return expand(text) == text and not informal_words(text)


def is_already_formal(formality: float, copy_log_likelihood: float) -> bool:
    """Neither sign is enough alone. The score is high for broken grammar in long words and low
    for any short sentence, and the model swaps synonyms in good prose."""
    return -copy_log_likelihood < _DOUBT + _DOUBT_PER_FORMALITY * max(formality, 0)
