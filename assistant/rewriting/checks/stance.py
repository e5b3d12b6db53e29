"""Checks that a question is still asked, a doubt is still a doubt, and an apology still made."""

from itertools import takewhile

from assistant.rewriting.checks.numerals import CURRENCIES
from assistant.text.words.corrections import abandoned, is_spoken
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases


def question_problems(source: Line, candidate: Line) -> list[str]:
    if not _asks(source):
        return []
    if "?" in candidate.vocabulary:
        return ["answers the question"] if _is_answered(source, candidate) else []
    if not {".", "!", "?"} & (source.vocabulary | candidate.vocabulary) and len(source.words) < 7:
        return []  # a heading, such as "what's next"
    if phrases("stance", "indirect").occur(candidate) or _opens_question(candidate, 0):
        return []
    return ["turns a question into a statement"]


def apology_problems(source: Line, candidate: Line) -> list[str]:
    """Only at the start, since a later "sorry" may be a correction."""
    apologises = source.word(0) == "sorry" or source.words[:3] == ["i", "am", "sorry"]
    if apologises and not abandoned(source) and not phrases("stance", "apologies").occur(candidate):
        return ["drops the apology"]
    return []


def hedge_problems(source: Line, candidate: Line) -> list[str]:
    return _made_exact(source, candidate) or _made_certain(source, candidate)


def _made_exact(source: Line, candidate: Line) -> list[str]:
    """Finds "about 30" turned into "30"."""
    if phrases("stance", "estimates").occur(candidate):
        return []
    for span in phrases("stance", "roughly").find(source):
        at = span.stop + (source.word(span.stop) in CURRENCIES)
        is_object = source.word(span.start - 1) in phrases("stance", "take_about")
        if (
            source.word(at)[:1].isdecimal()
            and source.word(at) in candidate.vocabulary
            and not is_object
        ):
            return [f"drops the doubt in “{source.typed(span.start, at + 1)}”"]
    return []


def _made_certain(source: Line, candidate: Line) -> list[str]:
    idle = phrases("stance", "not_hedges").covered(source) | set(range(abandoned(source)))
    if is_spoken(source) and source.words[-2:] == ["i", "guess"]:
        idle.add(len(source.words) - 2)  # It trails off, like "you know".
    hedges = [span for span in phrases("stance", "hedges").find(source) if span.start not in idle]
    if not hedges or "?" in candidate.vocabulary or phrases("stance", "hedges").occur(candidate):
        return []
    if phrases("stance", "doubts").occur(candidate):
        return []
    # "Could" and "about" keep a doubt only if they came in to replace it.
    if any(
        word in phrases("stance", "softeners") for word in candidate.vocabulary - source.vocabulary
    ):
        return []
    return [f"drops the doubt in “{source.typed(hedges[0].start, hedges[0].stop)}”"]


def _is_answered(source: Line, candidate: Line) -> bool:
    """Whether a source that ends in a question gains a statement after it, in words of its own."""
    tail = list(takewhile(lambda word: word != "?", reversed(candidate.words)))[::-1]
    if not tail or ("?" in source.vocabulary and source.words[-1] != "?"):
        return False
    if tail[0] in ("thank", "thanks", "please", "i"):
        return False  # the writer's own words, which dictation ran on after the question
    if tail[0] in ("yes", "no") and tail[1:2] in ([","], ["."]):
        return source.vocabulary.isdisjoint(("yes", "yeah", "no", "nah"))
    # One short clause has nothing from which to make a second sentence.
    return len(source.words) <= 9 and source.vocabulary.isdisjoint(",.;") and len(tail) > 1


def _asks(line: Line) -> bool:
    """Tags ("right?") and exclamations ("seriously?") ask for nothing."""
    tags = {span.stop - 1 for span in phrases("stance", "tags").find(line)}
    start = abandoned(line)
    for index in range(start, len(line.words)):
        if line.words[index] == "?" and index not in tags and index - start > 1:
            disbelief = line.word(index + 1) in ("?", "!") and not _opens_question(line, start)
            if not disbelief:
                return True
        if line.words[index] in ".!?":
            start = index + 1
    first = abandoned(line)
    while line.word(first) in phrases("speech", "padding") or line.word(first) == ",":
        first += 1
    if {"?", "!"} & line.vocabulary:
        return False
    ending = phrases("stance", "endings").find(line)
    return _opens_question(line, first) or any(span.stop == len(line.words) for span in ending)


def _opens_question(line: Line, index: int) -> bool:
    """Whether the words are in the order of a question, which dictation leaves unmarked."""
    if phrases("stance", "rhetorical").stop(line, index):
        return False
    return phrases("stance", "openings").stop(line, index) is not None
