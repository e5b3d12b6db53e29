"""Checks that a formal rewrite keeps an apology, which the verifier often takes for a filler."""

from collections.abc import Iterator
from itertools import chain

from assistant.results import Notice
from assistant.text.words.corrections import takes_back
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases


def dropped_apology(source: Line, rewrite: Line) -> tuple[Notice, ...]:
    if phrases("speech", "regrets").occur(rewrite):
        return ()
    span = next(chain(phrases("speech", "apologies").find(source), _bare_sorries(source)), None)
    if not span:
        return ()
    words = source.typed(span.start, span.stop)
    return (Notice("apology", f"drops “{words}”", (words,)),)


def _bare_sorries(line: Line) -> Iterator[range]:
    """A speaker's "left, sorry, right" is a correction, and no apology."""
    is_opening = True
    for at, word in enumerate(line.words):
        if word in ("sorry", "apologies"):
            has_cause = line.word(at + 1) in ("for", "about")
            starts_clause = is_opening or not line.word(at - 1).isalnum()
            if (has_cause and starts_clause) or (is_opening and not takes_back(line)):
                yield range(at, at + 1)
        is_opening &= not word.isalnum() or word in phrases("speech", "before_sorry")
