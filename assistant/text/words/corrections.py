"""Finds what a speaker took back: "monday no wait tuesday"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.text.words.line import Line
from assistant.text.words.lists import phrases

# Words allowed between a marker and the fact before it, and the one after it. "sorry" and "no"
# have other uses, so they count only when the facts stand close to them.
_REACH = {"clear": (8, 5), "restarts": (8, 5), "possible": (2, 0)}
_SLIP_REACH = 3  # tokens between a slip and the fact that is then said twice
_FRESH_START = 4  # words; fewer after "scratch that" replace a detail and leave the rest standing


def markers(line: Line, sort: str = "clear") -> Iterator[range]:
    """Each stretch that announces a correction, which "can't make it" does not."""
    for span in phrases("speech", sort).find(line):
        is_verb = line.words[span.start] in phrases("speech", "verbs")
        governed = is_verb and line.word(span.start - 1) in phrases("speech", "before_verb")
        if span.start and not governed:
            yield span


def takes_back(line: Line) -> bool:
    """Whether the speaker corrects anything."""
    if any(markers(line)):
        return True
    return is_spoken(line) and not line.vocabulary.isdisjoint(("no", "sorry", "wait"))


def is_spoken(line: Line) -> bool:
    if not line.vocabulary.isdisjoint(("um", "uh", "er", "erm")):
        return True
    return any(a == b for a, b in pairwise(line.text.lower().split()))


def abandoned(line: Line) -> int:
    """How many tokens a fresh start throws away."""
    stops = (span.stop for span in markers(line, "restarts"))
    return max((at for at in stops if _distance(line, at, None) >= _FRESH_START), default=0)


def retracted(line: Line, facts: Sequence[range]) -> set[int]:
    """The tokens of those facts, all of one kind, that a later one replaces."""
    gone = set(range(abandoned(line))) if facts else set()
    for sort, reach in _REACH.items() if len(facts) > 1 else ():
        for marker in markers(line, sort):
            gone.update(at for fact in _replaced(line, facts, marker, reach) for at in fact)
    return gone | {at for fact in _slips(line, facts) for at in fact}


def _slips(line: Line, facts: Sequence[range]) -> Iterator[range]:
    """Facts corrected with no marker, by saying the right one twice: "slide 8 or 9 yeah 9"."""
    for slip, right, again in zip(facts, facts[1:], facts[2:], strict=False):
        words = line.words[slip.start : again.stop]
        is_repeat = line.words[right.start] == line.words[again.start]
        is_near = max(right.start - slip.stop, again.start - right.stop) <= _SLIP_REACH
        if is_repeat and is_near and all(map(str.isalnum, words)) and "and" not in words:
            yield slip


def _replaced(
    line: Line, facts: Sequence[range], marker: range, reach: tuple[int, int]
) -> list[range]:
    earlier = [fact for fact in facts if fact.stop <= marker.start]
    later = [fact for fact in facts if fact.start >= marker.stop]
    if not earlier or not later or _distance(line, earlier[-1].stop, marker.start) > reach[0]:
        return []
    if line.word(later[0].start - 1) == "not":
        # "Nick, sorry, not Nick, Rick" disowns by name, as does "Tuesday, sorry, not Monday".
        same = line.words[earlier[-1].start] == line.words[later[0].start]
        return [earlier[-1], later[0]] if same else []
    # A speaker often goes back a word or two: "tell Olga, sorry, tell Irina".
    run_up = [word for word in line.words[marker.stop : later[0].start] if word.isalnum()]
    goes_back = run_up == line.words[max(earlier[-1].start - len(run_up), 0) : earlier[-1].start]
    if _distance(line, marker.stop, later[0].start) > reach[1] and not goes_back:
        return []
    # "3 to 5, no wait, 4 to 6" replaces as many neighbours as it offers.
    count = 1
    while count < min(len(earlier), len(later)):
        if earlier[-count].start - earlier[-count - 1].stop > 2:
            break
        count += 1
    return earlier[-count:]


def _distance(line: Line, first: int, stop: int | None) -> int:
    padding = phrases("speech", "padding")
    return sum(word.isalnum() and word not in padding for word in line.words[first:stop])
