"""Warnings for a style that only tidies speech, and so should keep the speaker's own words."""

from difflib import SequenceMatcher

from assistant.results import Notice
from assistant.text.words.corrections import markers
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases

_SORTS = ("clear", "possible", "restarts")
_RESTART_REACH = 4  # words after a false start, among which its first word comes again


def departures(source: str, candidate: str) -> tuple[Notice, ...]:
    """The words added, and those dropped that were no filler, false start or slip."""
    before, after = Line(source), Line(candidate)
    old, new = (
        [at for at, word in enumerate(line.words) if any(map(str.isalnum, word))]
        for line in (before, after)
    )
    # Backwards, since of two tries at a phrase it is the later that stays.
    sides = ([before.words[at] for at in old[::-1]], [after.words[at] for at in new[::-1]])
    stretches = SequenceMatcher(None, *sides, autojunk=False).get_opcodes()
    messages = []
    for tag, first, stop, start, end in reversed(stretches):
        dropped, added = old[::-1][first:stop][::-1], new[::-1][start:end][::-1]
        if tag == "equal":
            continue
        if any(after.words[at] not in before.vocabulary for at in added):
            messages.append(f"adds the words “{after.typed(added[0], added[-1] + 1)}”")
        elif dropped and not added and _says_something(before, dropped):
            messages.append(f"leaves out “{before.typed(dropped[0], dropped[-1] + 1)}”")
    return tuple(Notice("wording", message) for message in messages)


def _says_something(line: Line, dropped: list[int]) -> bool:
    fillers = phrases("speech", "fillers").covered(line)
    words = [line.words[at] for at in dropped if at not in fillers]
    rest = [word for word in line.words[dropped[-1] + 1 :] if word.isalnum()]
    earlier = [word for word in line.words[: dropped[0]] if word.isalnum()]
    if not words or earlier[-len(words) :] == words:
        return False
    if not rest:
        return True
    if any(span.start in dropped for sort in _SORTS for span in markers(line, sort)):
        return False
    near = rest[: len(words) + _RESTART_REACH]
    return not any(word.startswith(words[0]) for word in near)
