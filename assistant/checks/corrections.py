"""Finds what a speaker took back: "monday no wait tuesday"."""

from collections.abc import Iterator, Sequence

from assistant.checks.lists import phrases
from assistant.checks.words import Line

# Words between a marker and the fact on either side. "sorry" and "no" have other uses, so they
# count only when the facts stand close to them.
_REACH = {"clear": 8, "possible": 2}


def markers(line: Line) -> Iterator[tuple[range, int]]:
    """Each stretch that may announce a correction, with how far it reaches."""
    for name, reach in _REACH.items():
        for span in phrases("speech", name).find(line):
            if span.start:
                yield span, reach


def abandoned(line: Line) -> int:
    """How many tokens a fresh start ("scratch that") throws away."""
    spans = phrases("speech", "restarts").find(line)
    return max((span.stop for span in spans if span.start), default=0)


def retracted(line: Line, facts: Sequence[range]) -> set[int]:
    """The tokens of those facts, all of one kind, that a later one replaces."""
    gone = set(range(abandoned(line))) if facts else set()
    for marker, reach in markers(line) if len(facts) > 1 else ():
        earlier = [fact for fact in facts if fact.stop <= marker.start]
        later = [fact for fact in facts if fact.start >= marker.stop]
        if not earlier or not later:
            continue
        if _distance(line, earlier[-1].stop, marker.start) > reach:
            continue
        if _distance(line, marker.stop, later[0].start) > reach:
            continue
        if "not" in line.words[marker.stop : later[0].start] and len(later) == 1:
            continue  # "Tuesday, sorry, not Monday" settles on the earlier one.
        gone.update(earlier[-1])
        # "3 to 5, no wait, 4 to 6" replaces as many neighbours as it offers.
        for back in range(1, min(len(earlier), len(later))):
            if earlier[-back].start - earlier[-back - 1].stop > 2:
                break
            gone.update(earlier[-back - 1])
    return gone


def _distance(line: Line, first: int, stop: int) -> int:
    padding = phrases("speech", "padding")
    return sum(word.isalnum() and word not in padding for word in line.words[first:stop])
