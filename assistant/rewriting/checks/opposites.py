"""Checks that no word has given way to its opposite."""

from assistant.rewriting.checks.denials import Denials
from assistant.text.words.line import Line
from assistant.text.words.lists import read, readings


def problems(source: Line, candidate: Line) -> list[str]:
    before, after = _poles(source), _poles(candidate)
    flipped = [
        f"changes {before[pole]} to {after[opposite]}"
        for pole in sorted(before.keys() - after.keys())
        if (opposite := _opposite(pole)) in after.keys() - before.keys()
    ]
    # "Not early" may well become "late".
    if flipped and len(Denials(source).explicit) == len(Denials(candidate).explicit):
        return flipped
    return []


def _poles(line: Line) -> dict[str, str]:
    """Each end of a scale that the line names, and the words that name it."""
    starts = readings("opposites", "poles")
    return {
        pole[0]: line.typed(index, pole[1])
        for index, word in enumerate(line.words)
        if word in starts
        and line.word(index - 1) not in ("less", "least")
        and (pole := read("opposites", "poles", line, index))
    }


def _opposite(pole: str) -> str:
    scale, _, end = pole.rpartition("_")
    return f"{scale}_{'b' if end == 'a' else 'a'}"
