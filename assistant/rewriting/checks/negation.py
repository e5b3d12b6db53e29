"""Checks that what was denied is still denied, and that nothing else is."""

from bisect import bisect_left
from itertools import takewhile

from assistant.rewriting.checks.denials import CLAUSE_ENDS, STOPS, Denials
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases

_LEXICAL_REACH = 4  # tokens, as in "unable to fully understand"


def problems(source: Line, candidate: Line) -> list[str]:
    before, after = Denials(source), Denials(candidate)
    if any(_is_unmatched(index, before, after, typed=True) for index in before.firm):
        return ["drops a negation"]
    if may_be_ironic(source):
        return []
    if any(_is_unmatched(index, after, before, typed=False) for index in after.firm):
        return ["adds a negation"]
    if _has_opposite(before, after):
        return ["drops a negation"]
    if _has_opposite(after, before) or _is_newly_unable(before, after):
        return ["adds a negation"]
    return []


def may_be_ironic(line: Line) -> bool:
    opens = line.word(0) in phrases("negation", "ironic_openers") and line.word(1) in (",", ".")
    return opens or phrases("negation", "irony").occur(line)


def _has_opposite(here: Denials, there: Denials) -> bool:
    """Whether "unhappy" `here` is "happy" `there`, with "not" before both or before neither."""
    for index in here.implicit:
        word = here.line.words[index]
        base = word[3:] if word.startswith(("dis", "non")) else word[2:]
        if base in there.line.vocabulary - here.line.vocabulary and len(base) > 3:
            if word in there.line.vocabulary or not word.startswith(("un", "i", "dis", "non")):
                continue
            place = there.line.words.index(base)
            denied = _is_denied(there, place, there.implicit | there.weak)
            if denied == any(here.head(at) == index for at in here.explicit):
                return True
    return False


def _is_newly_unable(before: Denials, after: Denials) -> bool:
    """The formal word for "can't" has no prefixless twin in "I can"."""
    if before.explicit or before.implicit or before.weak:
        return False
    return (
        "unable" in after.line.vocabulary
        and "can" in before.line.vocabulary - after.line.vocabulary
    )


def _is_unmatched(index: int, here: Denials, there: Denials, *, typed: bool) -> bool:
    """Whether nothing `there` accounts for the negation at `index`, which the writer `typed`."""
    head = _head(here, index)
    if any(_head(there, other) == head for other in there.explicit):
        return False
    # A negation that both lines put on the same word cannot make up for another.
    shared = {_head(here, other) for other in here.explicit} - {""}
    spare = {other for other in there.explicit if _head(there, other) not in shared}
    lexical, weak = (
        {at for at in found if there.line.words[at] not in here.line.vocabulary}
        for found in (there.implicit, there.weak)
    )
    places = [at for at, word in enumerate(there.line.words) if head and _stem(word) == head]
    if here.head(index) in (here.implicit if typed else here.implicit | here.weak):
        # "Not impossible" may become "possible", but a rewrite has no call to make a double.
        return not spare and (bool(places) or not typed)
    if places:
        return not any(_is_denied(there, at, lexical | weak) for at in places)
    near = _counterpart(here.line, index, there.line)
    if spare or any(at in near for at in lexical | weak):
        return False
    # With the negated word gone, an idiom may have been spelled out ("went over my head", "did
    # not understand"), so the rest of the clause has to show that the sense is reversed.
    return _is_frame_kept(here.line, index, there.line) or (typed and _is_plain(here.line, index))


def _is_frame_kept(line: Line, index: int, other: Line) -> bool:
    """Whether `other` has the negation's auxiliary, or a word of substance that it governs."""
    lead = line.word(index - 1)
    if lead in phrases("negation", "auxiliaries") and lead not in ("do", "does", "did"):
        forms = {lead, "'s", "its"} if lead == "is" else {lead}
        if not forms.isdisjoint(other.vocabulary):
            return True
    governed = takewhile(lambda word: word not in CLAUSE_ENDS, line.words[index + 1 : index + 4])
    return any(len(word) > 3 and word in other.vocabulary for word in governed)


def _is_plain(line: Line, index: int) -> bool:
    """Whether the negation is of the everyday kind that a rewrite has no need to turn round."""
    return (
        line.word(index - 1) in phrases("negation", "auxiliaries") or line.words[index] == "never"
    )


def _counterpart(line: Line, index: int, other: Line) -> range:
    """The tokens of `other` that answer to the clause at `index`, if the clauses line up."""
    for marks in (CLAUSE_ENDS, frozenset(".?!")):
        ends, other_ends = (_ends(side, marks) for side in (line, other))
        if len(ends) == len(other_ends) > 2:
            clause = bisect_left(ends, index)
            return range(other_ends[clause - 1] + 1, other_ends[clause])
    return range(len(other.words))


def _ends(line: Line, marks: frozenset[str]) -> list[int]:
    last = len(line.words) - 1
    inner = [
        at for at in range(1, last) if line.words[at] in marks and line.words[at + 1] not in marks
    ]
    return [-1, *inner, last + 1]


def _is_denied(denials: Denials, index: int, lexical: set[int]) -> bool:
    """Whether a negation stands in the clause of the word at `index`, or opens its list."""
    line, first, stop = denials.line, index, index + 1
    while line.word(first - 1) not in STOPS - {","} | {"but"}:
        first -= 1
    while line.word(stop) not in CLAUSE_ENDS:
        stop += 1
    for at in denials.explicit:
        if first <= at < stop and (at in denials.firm or "," not in line.words[at:index]):
            return True
    return any(first <= at < stop and abs(at - index) <= _LEXICAL_REACH for at in lexical)


def _head(denials: Denials, index: int) -> str:
    return _stem(denials.line.word(denials.head(index)))


def _stem(word: str) -> str:
    for ending in ("ing", "eth", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return word.removesuffix(ending)
    return word
