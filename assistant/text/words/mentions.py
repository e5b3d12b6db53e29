"""Compares what two lines mention: the logic that numbers, dates and names share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from assistant.results import Notice
from assistant.text.words.corrections import retracted
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary
from assistant.text.words.spelling import likeness

_ROLES = {
    "not": "not", "instead": "not", "than": "not", "from": "from", "to": "to", "until": "to",
    "till": "to", "-": "to", "–": "to", "of": "of", "/": "of", "before": "before", "after": "after",
}  # fmt: skip
_BOUNDS = dict.fromkeys(["least", "more", "over", "above", "after", "later"], 1)
_BOUNDS |= dict.fromkeys(["most", "less", "fewer", "under", "below", "before", "earlier"], -1)
_TYPO_LIKENESS = 0.8
_MOST_COMPARED = 40  # Pairs grow with the square, and only a pasted table has more.
_PASSED_OVER = frozenset(["the", "a", "on", "at", "in", "just", "only", "about"])


@dataclass(frozen=True, slots=True)
class Mention:
    """A number, date or name at tokens `first` to `stop`.

    One that is not `firm` may be an ordinary word ("one", "sat"). It can account for a mention
    in the other line, but is never missed itself.
    """

    values: frozenset[str]  # every reading
    first: int
    stop: int
    text: str
    firm: bool = True
    unit: str = ""


Same = Callable[[Mention, Mention], bool]


def same_value(before: Mention, after: Mention) -> bool:
    return not before.values.isdisjoint(after.values)


def differences(
    kind: str,
    source: Line,
    before: Sequence[Mention],
    candidate: Line,
    after: Sequence[Mention],
    same: Same = same_value,
) -> list[Notice]:
    """What was lost, invented or swapped."""
    stated = [m for m in before if m.firm or m.text.isdecimal() or m.text.lower() == "one"]
    optional = retracted(source, [range(m.first, m.stop) for m in stated])
    needed = [m for m in before if m.firm and m.first not in optional]
    lost = [m for m in needed if not any(same(m, other) for other in after)]
    added = [m for m in after if m.firm and not any(same(other, m) for other in before)]
    added = [m for m in added if not _mends_a_typo(m, source, candidate)]
    if not lost and not optional:  # One who corrects a figure may well say it twice.
        lost = _lost_repeats(needed, after)
    if lost or added:
        return describe(kind, [m.text for m in lost], [m.text for m in added])
    matched = _matched(needed, after, same)
    bounds = _reversed_bounds(source, candidate, matched)
    return [notice for old, new in bounds for notice in describe(kind, [old], [new])] + [
        Notice(kind, f"swaps {a.text} and {b.text}", (a.text, b.text), (new_a.text, new_b.text))
        for (a, new_a), (b, new_b) in combinations(matched, 2)
        if _trade_places(source, a, b, candidate, new_a, new_b)
    ]


def _lost_repeats(before: Sequence[Mention], after: Sequence[Mention]) -> list[Mention]:
    """Figures that the rewrite has less often: "2 rooms for 2 nights" as "rooms for 2 nights"."""
    figures = [m for m in before[:_MOST_COMPARED] if any(map(str.isdecimal, m.text))]
    ends = {(m.stop, m.values) for m in figures}
    figures = [m for m in figures if (m.first, m.values) not in ends]  # "at 5 5" is a stutter
    return [
        figure
        for figure in figures
        if sum(figure.values == other.values for other in figures)
        > sum(same_value(figure, other) for other in after)
    ]


def _mends_a_typo(mention: Mention, source: Line, candidate: Line) -> bool:
    """Whether it spells out a word that the checks could not read, such as "midnite"."""
    unknown = (w for w in source.vocabulary - candidate.vocabulary if w.isalpha() and len(w) > 4)
    return any(
        likeness(word, mention.text) >= _TYPO_LIKENESS
        and dictionary().isdisjoint((word, word.title()))
        for word in unknown
    )


def describe(kind: str, lost: list[str], added: list[str]) -> list[Notice]:
    lost, added = list(dict.fromkeys(lost)), list(dict.fromkeys(added))
    if len(lost) == len(added) == 1:
        return [Notice(kind, f"changes {lost[0]} to {added[0]}", (lost[0],), (added[0],))]
    notices = [Notice(kind, f"drops {text}", (text,)) for text in lost]
    return notices + [Notice(kind, f"adds {text}", (), (text,)) for text in added]


def _reversed_bounds(
    source: Line, candidate: Line, matched: Sequence[tuple[Mention, Mention]]
) -> Iterator[tuple[str, str]]:
    """Finds "at least 5" turned into "at most 5", and "before Friday" into "after Friday"."""
    if any(source.words.count(word) != candidate.words.count(word) for word in ("no", "not")):
        return  # "no more than" is "at most"
    for old, new in matched:
        (was, first), (now, new_first) = _bound(source, old), _bound(candidate, new)
        if was * now < 0:
            yield source.typed(first, old.stop), candidate.typed(new_first, new.stop)


def _bound(line: Line, mention: Mention) -> tuple[int, int]:
    """Whether the mention is a lower bound (1) or an upper one (-1), and where that is said."""
    index = mention.first - 1 - (line.word(mention.first - 1) in ("than", "the"))
    return _BOUNDS.get(line.word(index), 0), index - (line.word(index - 1) == "at")


def _matched(
    before: Sequence[Mention], after: Sequence[Mention], same: Same
) -> list[tuple[Mention, Mention]]:
    """Each mention that occurs once in each line, with its counterpart."""
    matched = []
    for mention in before[:_MOST_COMPARED]:
        found = [other for other in after if same(mention, other)]
        if len(found) == 1 and sum(same(other, found[0]) for other in before) == 1:
            matched.append((mention, found[0]))
    return matched


def _trade_places(
    source: Line, a: Mention, b: Mention, candidate: Line, new_a: Mention, new_b: Mention
) -> bool:
    """Whether each has taken the other's role, or the word that the other stood next to."""
    roles = _role(source, a), _role(source, b)
    new_roles = _role(candidate, new_a), _role(candidate, new_b)
    if roles[0] != roles[1] and roles == new_roles[::-1]:
        return "not" in roles or new_b.first < new_a.first
    if roles[1] == new_roles[0] != "" and new_b.first < new_a.first and roles != new_roles:
        return b.first - a.stop <= 2 and new_a.first - new_b.stop <= 2
    leading = source.word(a.first - 1), source.word(b.first - 1)
    is_verb = leading[0].endswith("ed") and leading[0] != leading[1]
    if is_verb and leading[0] == candidate.word(new_b.first - 1) and new_b.first < new_a.first:
        return True
    following = source.word(a.stop), source.word(b.stop)
    if following == (candidate.word(new_b.stop), candidate.word(new_a.stop)):
        return following[0] != following[1] and all(len(word) > 3 for word in following)
    return False


def _role(line: Line, mention: Mention) -> str:
    index = mention.first - 1
    while line.word(index) in _PASSED_OVER:
        index -= 1
    return "not" if line.word(index - 1) == "instead" else _ROLES.get(line.word(index), "")
