"""Checks that a question is still asked, and that a doubt is still a doubt."""

from assistant.checks.corrections import abandoned
from assistant.checks.lists import phrases
from assistant.checks.words import Line


def question_problems(source: Line, candidate: Line) -> list[str]:
    if "?" in candidate.vocabulary or not _asks(source):
        return []
    if phrases("stance", "indirect").occur(candidate) or _opens_question(candidate, 0):
        return []
    return ["turns a question into a statement"]


def hedge_problems(source: Line, candidate: Line) -> list[str]:
    idle = phrases("stance", "not_hedges").covered(source) | set(range(abandoned(source)))
    hedges = [span for span in phrases("stance", "hedges").find(source) if span.start not in idle]
    if not hedges or phrases("stance", "doubts").occur(candidate):
        return []
    if phrases("stance", "hedges").occur(candidate):
        return []
    return [f"drops the doubt in “{source.typed(hedges[0].start, hedges[0].stop)}”"]


def _asks(line: Line) -> bool:
    """Tags ("right?") and exclamations ("seriously?") ask for nothing."""
    tags = {span.stop - 1 for span in phrases("stance", "tags").find(line)}
    start = abandoned(line)
    for index in range(start, len(line.words)):
        if line.words[index] == "?" and index not in tags and index - start > 1:
            return True
        if line.words[index] in ".!?":
            start = index + 1
    first = abandoned(line)
    while line.word(first) in phrases("speech", "padding") or line.word(first) == ",":
        first += 1
    return not {"?", "!"} & line.vocabulary and _opens_question(line, first)


def _opens_question(line: Line, index: int) -> bool:
    """Whether the words are in the order of a question, which dictation leaves unmarked."""
    if phrases("stance", "rhetorical").stop(line, index):
        return False
    return phrases("stance", "openings").stop(line, index) is not None
