"""Where to cut a phrase that has no pause, so that no word is lost or doubled.

Word times are too rough to cut the sound between two words. So the next part starts a few words
early, and Whisper is made to start with those words and go on from there.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.speech.guards import letters

_UNSETTLED = 1.0  # seconds at the end, where a word may be half said
_LEAD = 3  # words
_LEAST_PROGRESS = 2.0  # seconds
_MARGIN = 0.5  # seconds kept before a word that nothing leads in to
# One of these is in each spoken command, and in each run of digits that needs mending.
_COMMAND_WORDS = frozenset(
    [
        "new",
        "newline",
        "comma",
        "period",
        "stop",
        "mark",
        "point",
        "colon",
        "semicolon",
        "bracket",
        "parenthesis",
        "quote",
        "unquote",
        "double",
        "triple",
    ]
)


@dataclass(frozen=True)
class Cut:
    settled: int  # this many words are final
    lead: int  # the last this many of them are heard again
    at: float  # seconds of sound that are done with


def choose_cut(words: Sequence[str], starts: Sequence[float], known: int, seconds: float) -> Cut:
    """The first `known` of `words` were settled by the cut before."""
    edge = seconds - _UNSETTLED
    begun = bisect_left(starts, edge)
    for settled in range(begun - 1, known, -1):
        if _may_part(words, settled):
            # Slow speech has fewer words to spare.
            for lead in range(min(_LEAD, settled), 0, -1):
                if starts[settled - lead] >= _LEAST_PROGRESS:
                    return Cut(settled, lead, starts[settled - lead])
    # So few words in so long a time have room between them.
    settled = max(begun, known)
    if settled > known and starts[settled - 1] - _MARGIN >= _LEAST_PROGRESS:
        return Cut(settled - 1, 0, starts[settled - 1] - _MARGIN)
    return Cut(settled, 0, edge - _MARGIN)


def _may_part(words: Sequence[str], index: int) -> bool:
    """False if a cut before `words[index]` would hide whether words near it are a command."""
    return _COMMAND_WORDS.isdisjoint(map(letters, words[max(index - 2, 0) : index + 2]))
