"""Puts a source's line breaks into its rewrite."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from assistant.text.segments.lines import BULLET

_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_NO_BREAK_SPACES = ("\xa0", "\u202f")
# At the start of a line these would open a heading, quotation, fence, rule, table or HTML block.
_BLOCK_START = re.compile(
    r"#{1,6} |[>|]|```|~~~|[-=_*+:|]+ |\d+[.)] |\[[^\]]*\]:|\[[ xX]?\] |<(?:[!?]|/?[A-Za-z]+[ >/])"
)
_STYLED_START = re.compile(r"<(?:[biusa]|em|strong|span|code)\b")


def rewrap(words: Sequence[str], typed: Sequence[str], gaps: Sequence[str]) -> str:
    """Join `words` as `gaps` joined `typed`, with breaks at proportionally the same places.

    A break is dropped only if the rewrite has too few places where one is harmless.
    """
    joints = [" "] * (len(words) - 1)
    tied = {_pair(typed, i): gap for i, gap in enumerate(gaps) if gap in _NO_BREAK_SPACES}
    for index in range(len(joints) if tied else 0):
        joints[index] = tied.get(_pair(words, index), " ")

    old, new = _shares(typed), _shares(words)
    breaks = [(old[index], gap) for index, gap in enumerate(gaps) if _BREAK.search(gap)]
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
    return "".join(word + joint for word, joint in zip(words, [*joints, ""], strict=True))


def _pair(words: Sequence[str], index: int) -> tuple[str, str]:
    return words[index].lower(), words[index + 1].rstrip(".,;:!?").lower()


def _shares(words: Sequence[str]) -> list[float]:
    """How far through the text each word ends, from 0 to 1."""
    ends = list(accumulate(len(word) + 1 for word in words))
    return [end / ends[-1] for end in ends]


def _is_safe(words: Sequence[str], index: int) -> bool:
    below = words[index + 1] + " "
    opens_block = _BLOCK_START.match(below) and not _STYLED_START.match(below)
    return not (opens_block or BULLET.match(below) or words[index].endswith("\\"))
