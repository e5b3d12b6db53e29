"""Tells text that is already formal, and so comes back as it is."""

from assistant.checks.informal import informal_words
from assistant.segments.lexicon import expand


def looks_formal(text: str) -> bool:
    """Whether it is free of slang, contractions and text-speak."""
    return expand(text) == text and not informal_words(text)


def is_already_formal(formality: float, copy_log_likelihood: float) -> bool:
    return copy_log_likelihood > -2 - 6 * max(formality, 0)
