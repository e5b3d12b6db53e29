"""Puts a source's line breaks, no-break spaces, struck words and comments into its rewrite."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from assistant.text.segments.lines import BULLET

_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_NO_BREAK_SPACES = ("\xa0", "\u202f", "&nbsp;", "&#160;", "~", "\\ ", "\\,")
_LAYOUT = re.compile(r"(?:[\s>\\~]|&nbsp;|&#160;)*")
# At the start of a line these would open a heading, quotation, fence, rule, table or HTML block.
_BLOCK_START = re.compile(
    r"#{1,6} |[>|]|```|~~~|[-=_*+:|]+ |\d+[.)] |\[[^\]]*\]:|\[[ xX]?\] |<(?:[!?]|/?[A-Za-z]+[ >/])"
)
_STYLED_START = re.compile(r"<(?:[biusa]|em|strong|span|code)\b")


def is_aside(gap: str) -> bool:
    """Whether a gap holds more than layout, such as struck words, and so must never be dropped."""
    return gap not in _NO_BREAK_SPACES and not _LAYOUT.fullmatch(gap)


def rewrap(words: Sequence[str], typed: Sequence[str], gaps: Sequence[str]) -> str:
    """Join `words` as `gaps` joined `typed`, with breaks at proportionally the same places.

    A break is dropped only if the rewrite has too few places where one is harmless.
    """
    joints = [" "] * (len(words) - 1)
    ties = [i for i, gap in enumerate(gaps) if gap in _NO_BREAK_SPACES]
    tied = {key: gaps[i] for i in ties for key in _tie_keys(typed, i)}
    for index in range(len(joints) if tied else 0):
        joints[index] = next((tied[key] for key in _tie_keys(words, index) if key in tied), " ")

    old, new = _shares(typed), _shares(words)
    lead, lowest = "", -1
    for index, gap in enumerate(gaps):
        if is_aside(gap):
            lowest = _place_of_aside(words, typed, index, gap, lowest)
            if lowest < 0:
                lead += gap.lstrip()
            else:
                joints[lowest] = (
                    joints[lowest] + gap.lstrip(" ") if is_aside(joints[lowest]) else gap
                )

    breaks = [
        (old[i], gap) for i, gap in enumerate(gaps) if _BREAK.search(gap) and not is_aside(gap)
    ]
    places = [i for i, joint in enumerate(joints) if breaks and joint == " " and _is_safe(words, i)]
    breaks = breaks[: len(places)]
    shares = [new[place] for place in places]
    lowest = 0
    for number, (share, gap) in enumerate(breaks):
        highest = len(places) - (len(breaks) - number)
        at = bisect_left(shares, share, lowest, highest)
        if at > lowest and share - shares[at - 1] < shares[at] - share:
            at -= 1
        joints[places[at]], lowest = gap, at + 1
    return lead + "".join(word + joint for word, joint in zip(words, [*joints, ""], strict=True))


def _bare(word: str) -> str:
    return word.rstrip(".,;:!?").lower()


def _tie_keys(words: Sequence[str], index: int) -> list[tuple[str, str]]:
    """A no-break space returns between the same two words, or beside the same LaTeX command."""
    above, below = words[index].lower(), _bare(words[index + 1])
    keys = [(above, below)]
    if below.startswith(("\\", "$")):
        keys.append(("", below))
    if above.startswith("\\"):
        keys.append((above, ""))
    return keys


def _place_of_aside(
    words: Sequence[str], typed: Sequence[str], index: int, gap: str, lowest: int
) -> int:
    """The joint, from `lowest` on, for the gap that followed `typed[index]`; -1 is before all.

    Struck words go before the word that replaced them, and what touched a word stays after it.
    """
    share = (index + 1) / len(typed)

    def distance(joint: int) -> float:
        return abs((joint + 1) / len(words) - share)

    joints = range(lowest, len(words) - 1)
    before = [joint for joint in joints if _bare(words[joint + 1]) == _bare(typed[index + 1])]
    after = [j for j in joints if j >= 0 and _bare(words[j]) == _bare(typed[index])]
    both = [joint for joint in before if joint in after]
    near = (before or after) if gap[0].isspace() else (after or before)
    return min(both or near or [j for j in joints if j >= 0] or [-1], key=distance)


def _shares(words: Sequence[str]) -> list[float]:
    """How far through the text each word ends, from 0 to 1."""
    ends = list(accumulate(len(word) + 1 for word in words))
    return [end / ends[-1] for end in ends]


def _is_safe(words: Sequence[str], index: int) -> bool:
    below = words[index + 1] + " "
    opens_block = _BLOCK_START.match(below) and not _STYLED_START.match(below)
    return not (opens_block or BULLET.match(below) or words[index].endswith("\\"))
