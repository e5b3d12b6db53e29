"""Checks that a formal rewrite keeps an apology, which the verifier often takes for a filler."""

from assistant.results import Notice
from assistant.text.words.corrections import takes_back
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases


def dropped_apology(source: Line, rewrite: Line) -> tuple[Notice, ...]:
    """A speaker's "left, sorry, right" is no apology."""
    if phrases("speech", "regrets").occur(rewrite) or takes_back(source):
        return ()
    spans = [*phrases("speech", "apologies").find(source), *_opening_sorry(source)]
    if not spans:
        return ()
    words = source.typed(spans[0].start, spans[0].stop)
    return (Notice("apology", f"drops “{words}”", (words,)),)


def _opening_sorry(line: Line) -> list[range]:
    """A later "sorry" may correct what was said before it."""
    for at, word in enumerate(line.words):
        if word.isalnum() and word not in phrases("speech", "before_sorry"):
            return [range(at, at + 1)] if word == "sorry" else []
    return []
