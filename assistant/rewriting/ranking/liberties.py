"""Counts the changes that keep the facts, but that a careful rewrite would not make."""

from assistant.text.words.line import Line
from assistant.text.words.lists import phrases
from assistant.text.words.slang import slang


def liberties(source: Line, candidate: Line, *, counts_hedges: bool = True) -> int:
    """One for each figure that is not as typed, and one if two hedges have become one."""
    text_speak = {term.first for term in slang(source)}
    figures = {
        word for at, word in enumerate(source.words) if word[0].isdecimal() and at not in text_speak
    }
    hedges = len(list(phrases("stance", "hedges").find(source)))
    kept = {
        span.stop
        for name in ("hedges", "doubts")
        for span in phrases("stance", name).find(candidate)
    }
    return len(figures - candidate.vocabulary) + (counts_hedges and len(kept) < min(hedges, 2))
