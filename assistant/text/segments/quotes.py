"""Finds quoted speech, telling quotation marks from apostrophes and inch marks."""

import re
from collections.abc import Iterator

_DOUBLE = re.compile(r'["“”„«»]')
_SINGLE = re.compile(r"(?<!\w)['‘’]|['‘’](?!\w)|(?<=_)['‘]|['’](?=_)")
_ELISION = re.compile(
    r"(?:em|till?|tis|twas|cause|cos|cuz|bout|round|sup|nuff|kay)\b(?!['’])|n\b|\d\ds?\b(?!['’])",
    re.IGNORECASE,
)
# What an inch mark, a plural possessive or a dropped "g" follows.
_DOUBTFUL_DOUBLE = re.compile(r"\d$")
_DOUBTFUL_SINGLE = re.compile(r"(?:\d|s|in)$")
# Characters. Further apart, two single marks are more likely unrelated apostrophes.
_LONGEST_SINGLE = 400


def find_quotes(text: str) -> Iterator[tuple[int, int]]:
    """Start and end of each quotation, marks included. They may nest."""
    doubles = [(m.start(), *_double_roles(text, m.start())) for m in _DOUBLE.finditer(text)]
    singles = [(m.start(), *_single_roles(text, m.start())) for m in _SINGLE.finditer(text)]
    yield from _paired(text, doubles, _DOUBTFUL_DOUBLE)
    for start, end in _paired(text, singles, _DOUBTFUL_SINGLE):
        if end - start <= _LONGEST_SINGLE:
            yield start, end


def inside_marks(text: str) -> tuple[int, int] | None:
    """Where the words are, if one pair of quotation marks holds the whole text."""
    start = len(text) - len(text.removeprefix("\ufeff").lstrip())
    quoted = text[start:].rstrip()
    if quoted.startswith(tuple("\"“„«'‘")) and (0, len(quoted)) in find_quotes(quoted):
        return start + 1, start + len(quoted) - 1
    return None


def _neighbours(text: str, at: int) -> tuple[str, str]:
    return text[at - 1] if at else " ", text[at + 1 : at + 2] or " "


def _double_roles(text: str, at: int) -> tuple[bool, bool]:
    """Whether the mark can open a quotation, and whether it can close one."""
    before, after = _neighbours(text, at)
    if text[at] in "„«":
        return True, False
    if text[at] in "”»":
        return False, True
    if before.isalnum():
        return before.isalpha() and after.isalpha(), True
    if before.isspace():
        return True, not after.isalnum() and text[at] == '"' and after in " .,"
    return not after.isspace(), not after.isalnum()


def _single_roles(text: str, at: int) -> tuple[bool, bool]:
    before, after = _neighbours(text, at)
    opens = text[at] != "’" and (before.isspace() or before in '([{*_"“—–-:,/=')
    return (
        opens and not after.isspace() and after not in ",;)" and not _ELISION.match(text, at + 1),
        not before.isspace() and not after.isalnum(),
    )


def _paired(
    text: str, marks: list[tuple[int, bool, bool]], doubtful: re.Pattern[str]
) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for index, (at, opens, closes) in enumerate(marks):
        if closes and opened:
            yield opened[-1], at + 1
            surer_follows = index + 1 < len(marks) and marks[index + 1][1:] == (False, True)
            if not (surer_follows and doubtful.search(text[max(at - 2, 0) : at])):
                opened.pop()
        elif opens:
            opened.append(at)
