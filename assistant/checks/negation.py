"""Checks that what was denied is still denied, and that nothing else is."""

from assistant.checks.corrections import abandoned, markers
from assistant.checks.lists import dictionary, phrases
from assistant.checks.words import Line

_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non", "mis")
_ENDS = frozenset(["", ".", ",", "!", "?", ";", ":", "-", "—"])


def problems(source: Line, candidate: Line) -> list[str]:
    if _is_lost(source, candidate):
        return ["drops a negation"]
    if _is_lost(candidate, source):
        return ["adds a negation"]
    return []


def _is_lost(line: Line, other: Line) -> bool:
    """Whether `line` has a negation that nothing in `other` accounts for."""
    negations = _firm(line)
    if not negations:
        return False
    heads = {_head(line, index) for index in negations}
    kept = sum(word in phrases("negation", "explicit") for word in other.words)
    kept -= len(_asides(other)) - len(_asides(line)) > 0 and kept > 0 and not _is_reply(other)
    implicit = _implicit(other) - _implicit(line)
    if kept + len(implicit) == 0:
        return _is_contradicted(line, negations, other) or not _is_reworded(heads, other)
    return any(_is_affirmed(line, index, other) for index in negations) and (
        kept + len(implicit) < len(heads)
    )


def _is_reworded(heads: set[str], other: Line) -> bool:
    return False


def _is_contradicted(line: Line, negations: list[int], other: Line) -> bool:
    return True


def _is_reply(line: Line) -> bool:
    return line.word(0) in ("no", "nope", "nah")


def _asides(line: Line) -> set[int]:
    return {i for i in phrases("negation", "asides").covered(line) if line.words[i] == "not"}


def _firm(line: Line) -> list[int]:
    """Negations that carry meaning, which idioms, tags and corrections do not."""
    explicit = phrases("negation", "explicit")
    found = [index for index, word in enumerate(line.words) if word in explicit]
    if not found:
        return []
    idle = phrases("negation", "idioms").covered(line) | phrases("negation", "asides").covered(line)
    idle.update(range(abandoned(line)))
    for span, reach in markers(line):
        if len(span) > 1:
            idle.update(range(span.start - reach, span.stop + 1))
    return [index for index in found if index not in idle and not _is_rhetorical(line, index)]


def _is_rhetorical(line: Line, index: int) -> bool:
    word, before, after = line.words[index], line.word(index - 1), line.word(index + 1)
    if word == "no":
        return after in _ENDS or after[0].isdecimal() or after in phrases("negation", "after_reply")
    if word != "not" or before not in phrases("negation", "auxiliaries"):
        return False
    # "Isn't it late?" and "..., isn't it?" ask the same as their positive forms.
    return (
        after in phrases("negation", "subjects")
        and line.word(index - 2) not in phrases("negation", "subjects")
        and (line.word(index - 2) in _ENDS or line.word(index + 2) in ("", "?"))
    )


def _implicit(line: Line) -> set[str]:
    """Words that deny by their meaning: "unable", "absent", "fails"."""
    found = {line.words[span.start] for span in phrases("negation", "implicit").find(line)}
    return found | {word for word in line.words if len(word) > 5 and _has_negative_affix(word)}


def _has_negative_affix(word: str) -> bool:
    if word in phrases("negation", "not_negative"):
        return False
    if (
        word.endswith(("less", "lessly"))
        or word.startswith("un")
        and not word.startswith(("under", "uni"))
    ):
        return True
    return any(word.startswith(p) and word[len(p) :] in dictionary() for p in _PREFIXES)


def _head(line: Line, index: int) -> str:
    """The first word of substance that the negation governs."""
    light = phrases("negation", "light")
    for word in line.words[index + 1 : index + 6]:
        if word in _ENDS:
            break
        if word not in light and word not in phrases("negation", "explicit"):
            return word
    return ""


def _is_affirmed(line: Line, index: int, other: Line) -> bool:
    """Whether the negated word stands in `other` with no negation in its clause."""
    head = _head(line, index)
    places = [at for at, word in enumerate(other.words) if word == head]
    return bool(places) and not any(_is_negated(other, at) for at in places)


def _is_negated(line: Line, index: int) -> bool:
    explicit, implicit = phrases("negation", "explicit"), _implicit(line)
    for step in (-1, 1):
        at = index + step
        while (word := line.word(at)) not in ("", ".", ",", ";", "?", "!", "but"):
            if step > 0 and word in ("and", "because", "as", "so"):
                break
            if word in explicit or word in implicit:
                return True
            at += step
    return False
