"""Tells text that is already formal or correct, and so comes back as it is."""

import re

from assistant.rewriting.scores.formality import WELL_FORMED_LIFT
from assistant.text.words.informal import informal_words
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary
from assistant.text.words.slang import slang
from assistant.text.words.spelling import likeness

# How unlikely, in nats, the model may find an exact copy: at any formality, and more for each
# unit of it above that of a plain sentence. Set on formal prose and on unseen informal sources.
_COPY_COST = 2
_COPY_COST_PER_FORMALITY = 10
_CORRECT_COPY_COST = 4
_CONFUSABLE = 0.6
# Of real sentences above both, few need more than a comma.
_PLAIN_FORMALITY, _PLAIN_GRAMMAR = 0.2, 0.9
_UNTIDY = re.compile(r"\.\.|--|!| [-,.;:?]|[A-Z]{2,} [A-Z]{2,}|^(?:And|But|So|Also|Plus)\b")
# "When" and "Where" also open statements, so they count only before an auxiliary.
_UNMARKED_QUESTION = re.compile(
    r"(?:who|whom|whose|what|which|why|how|(?:when |where )?"
    r"(?:am|is|are|was|were|do|does|did|has|have|can|could|will|would|should|may)) .*\.",
    re.IGNORECASE,
)


def looks_formal(text: str) -> bool:
    """Whether it is free of slang, contractions and text-speak."""
    return expand(text) == text and not informal_words(text)


def is_plainly_correct(line: Line, grammar: float) -> bool:
    """`grammar` is the probability that it has no mistake."""
    text = line.text
    words = (token.text for token in line.tokens if token.text.isalpha() and token.text.islower())
    first = line.word(0)  # Its capital does not show it to be a name.
    return (
        grammar > _PLAIN_GRAMMAR
        and text[:1].isupper()
        and text.endswith((".", "?"))
        and not _UNTIDY.search(text)
        and not _UNMARKED_QUESTION.fullmatch(text)
        and dictionary().issuperset(words)
        and not dictionary().isdisjoint((first, first.capitalize(), first.upper()))
    )


def is_plainly_formal(line: Line, formality: float, grammar: float) -> bool:
    """For a text that looks formal."""
    return (
        formality > _PLAIN_FORMALITY
        and is_plainly_correct(line, grammar)
        and not any(term.stop - term.first > 1 for term in slang(line))  # perhaps an idiom
    )


def swaps_known_words(source: Line, draft: Line) -> bool:
    """Whether it only puts other words in the place of some that the dictionary has. A word
    that looks like the one it replaces is a correction: "waive" for "wave"."""
    if len(source.words) != len(draft.words):
        return False
    swaps = [(old, new) for old, new in zip(source.words, draft.words, strict=True) if old != new]
    return bool(swaps) and all(
        old in dictionary() and likeness(old, new) < _CONFUSABLE for old, new in swaps
    )


def is_easily_copied(copy_log_likelihood: float) -> bool:
    """For a text that is plainly correct. The model prefers common words to rare ones, but by less
    than it prefers a correction to a mistake."""
    return -copy_log_likelihood < _CORRECT_COPY_COST


def is_already_formal(formality: float, copy_log_likelihood: float) -> bool:
    """Neither sign is enough alone. The score is high for any text in long words, and the model
    swaps synonyms in good prose. Neither sees grammar, which the caller checks first."""
    return -copy_log_likelihood < _COPY_COST + _COPY_COST_PER_FORMALITY * max(
        formality - WELL_FORMED_LIFT, 0
    )
