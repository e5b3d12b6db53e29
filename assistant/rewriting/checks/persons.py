"""Checks who did what, and whose things are whose, where pronouns and kin terms say so."""

from assistant.text.words.corrections import abandoned, takes_back
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases, read

_REACH = 3  # light words between a subject and its verb: "I have not yet paid"


def problems(source: Line, candidate: Line) -> list[str]:
    found = []
    for role in ("owners", "subjects"):
        before, after = _holders(source, role), _holders(candidate, role)
        for word in sorted(before.keys() & after.keys()):
            if before[word].keys().isdisjoint(after[word]):
                old, new = (next(iter(side[word].values())) for side in (before, after))
                found.append(f"changes “{old}” to “{new}”")
    kept = {who for named in _relatives(candidate) for who in named.split()}
    lost = (text for named, text in _relatives(source).items() if kept.isdisjoint(named.split()))
    return found + [f"drops {text}" for text in lost if not takes_back(source)]


def _relatives(line: Line) -> dict[str, str]:
    named = (read("persons", "relatives", line, index) for index in range(len(line.words)))
    return {who[0]: line.tokens[who[1] - 1].text for who in named if who}


def _holders(line: Line, role: str) -> dict[str, dict[str, str]]:
    """For each word that a pronoun owns or is the subject of: the persons, and the phrase."""
    found: dict[str, dict[str, str]] = {}
    for index in range(abandoned(line), len(line.words)):
        if person := read("persons", role, line, index):
            at = index + 1
            while at <= index + _REACH and line.word(at) in phrases("persons", "light"):
                at += 1
            if line.word(at).isalpha() and line.word(at) not in phrases("persons", "light"):
                found.setdefault(line.words[at], {})[person[0]] = line.typed(index, at + 1)
    return found
