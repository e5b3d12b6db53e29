"""Checks names, whether or not the writer gave them capitals."""

import unicodedata
from difflib import SequenceMatcher

from assistant.checks.corrections import retracted
from assistant.checks.informal import is_informal_word
from assistant.checks.lists import dictionary, phrases, read
from assistant.checks.mentions import Mention, counterparts, describe
from assistant.checks.words import Line

_COORDINATORS = frozenset(["and", "or", "nor", "&", "n", ",", "/", "+"])
_TURNS = frozenset(["by", "from", "to", "of", "'s", "with"])


def problems(source: Line, candidate: Line) -> list[str]:
    before, after = _names(source), _names(candidate)
    optional = retracted(source, [range(m.first, m.stop) for m in before])
    needed = [m for m in before if m.firm and m.first not in optional]
    lost = [m.text for m in needed if not _is_kept(m, source, candidate)]
    added = [m.text for m in after if m.firm and not _is_given(m, candidate, source)]
    if lost or added:
        # A name too rare to be sure of is still the likeliest origin of an invented one.
        unsure = [m.text for m in before if not _is_kept(m, source, candidate)]
        near = [old for old in unsure for new in added if _likeness(old, new) >= 0.5]
        return describe(lost or near[:1], added)
    people = [m for m in before if m.first not in optional]
    return [
        f"swaps {a.text} and {b.text}"
        for (a, new_a), (b, new_b) in counterparts(people, [m for m in after if m.firm])
        if _swap_roles(source, a, b, candidate, new_a, new_b)
    ]


def _names(line: Line) -> list[Mention]:
    """Words that are names, and words that may be."""
    found = []
    words = [token.text for token in line.tokens if token.text.isalpha() and len(token.text) > 3]
    # In a heading or a shout, capitals say nothing.
    cased = len(words) < 3 or any(word.islower() for word in words)
    for index, token in enumerate(line.tokens):
        if len(token.text) < 2 or not token.word.replace("'", "").isalpha():
            continue
        if (firm := _is_name(line, index, cased)) is not None:
            found.append(
                Mention(frozenset([_bare(token.word)]), index, index + 1, token.text, firm)
            )
    return found


def _is_name(line: Line, index: int, cased: bool) -> bool | None:
    """True if surely, False if possibly, and None if not."""
    text, word = line.tokens[index].text, line.words[index]
    common, proper = word in dictionary(), word.capitalize() in dictionary()
    if common and not proper and text.islower():
        return None
    if word in phrases("names", "never") or text == "'s":
        return None
    if read("dates", "weekdays", line, index) or read("dates", "months", line, index):
        return None
    if text.isupper():
        return None if common or is_informal_word(word) else cased and _is_acronym(line, index)
    if cased and not text.islower() and not line.opens_sentence(index):
        return not common or (proper and word not in phrases("names", "generic"))
    if word in phrases("names", "given"):
        return True
    if common:
        return (
            None
            if not proper
            else word in phrases("names", "also_words") and _is_person(line, index)
        )
    if is_informal_word(word):
        return None
    return (proper and len(word) > 3) or not text.islower() or _is_person(line, index)


def _is_acronym(line: Line, index: int) -> bool:
    return len(line.words[index]) <= 5 and not read("numbers", "units", line, index)


def _is_person(line: Line, index: int) -> bool:
    before, after = line.word(index - 1), line.word(index + 1)
    if before in phrases("names", "determiners"):
        return False
    return before in phrases("names", "before") or after in phrases("names", "after")


def _is_kept(name: Mention, source: Line, candidate: Line) -> bool:
    word = _bare(name.text.lower())
    if _occurs(word, source, name.first, candidate):
        return True
    if name.text.isupper():
        return _spells_out(word, candidate)
    if word.capitalize() in dictionary() and name.text[0].isupper():
        return False
    # A typing mistake or a clipped word turns into an ordinary word, and a name does not.
    return any(
        _mends(word, new) for new in candidate.vocabulary - source.vocabulary if new in dictionary()
    )


def _is_given(name: Mention, candidate: Line, source: Line) -> bool:
    word = _bare(name.text.lower())
    if _occurs(word, candidate, name.first, source):
        return True
    if name.text.isupper():
        return _spells_out(word, source)
    if candidate.opens_sentence(name.first) and word.capitalize() not in dictionary():
        # A rare word gets a capital here too, so only a near miss shows an altered name.
        if not _is_person(candidate, name.first) and word.endswith(("ly", "ing", "ed", "s")):
            return True
    gone = [token for token in source.tokens if token.word not in candidate.vocabulary]
    run = _capitalised_run(candidate, name.first)
    return any(
        (len(run) > 1 and len(old.word) > 1 and old.word in run)
        or (
            word in dictionary()
            and _mends(old.word, word)
            and word not in phrases("names", "given")
        )
        for old in gone
    )


def _occurs(word: str, line: Line, index: int, other: Line) -> bool:
    """Whether `other` has the word, give or take accents, spaces and a possessive or plural."""
    if word in other.vocabulary:
        return True
    forms = {word, word + "s", word + "es", word.removesuffix("s"), word.removesuffix("es")}
    forms |= {line.word(index - 1) + word, word + line.word(index + 1)}
    if any(
        _bare(new) in forms or new + other.word(at + 1) == word
        for at, new in enumerate(other.words)
    ):
        return True
    meanings = {
        found[0]
        for at in range(max(index - 3, 0), index + 1)
        if (found := read("names", "aliases", line, at)) and found[1] > index
    }
    others = (read("names", "aliases", other, at) for at in range(len(other.words)))
    return any(found and found[0] in meanings for found in others)


def _spells_out(acronym: str, line: Line) -> bool:
    words = [word for word in line.words if word.isalpha()]
    for chosen in (words, [word for word in words if word not in ("of", "and", "the", "for")]):
        if acronym in "".join(word[0] for word in chosen):
            return True
    return any(word.startswith(acronym) or _mends(acronym, word) for word in words)


def _capitalised_run(line: Line, index: int) -> str:
    """The initials of the longer name that the word is part of."""
    initials = ""
    for step, at in ((-1, index), (1, index + 1)):
        while line.word(at) and (line.tokens[at].text.istitle() or line.word(at) in ("of", "and")):
            letter = line.words[at][0] if line.tokens[at].text.istitle() else ""
            initials, at = (letter + initials if step < 0 else initials + letter), at + step
    return initials


def _mends(typed: str, word: str) -> bool:
    if len(typed) > 2 and word.startswith(typed):
        return True
    if typed[0] != word[0] or len(word) < 3:
        return False
    letters = iter(word)
    return all(letter in letters for letter in typed) or _likeness(typed, word) >= 0.7


def _likeness(a: str, b: str) -> float:
    return SequenceMatcher(None, a.lower(), b.lower()).ratio()


def _bare(word: str) -> str:
    if word.isascii() and "'" not in word:
        return word
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word)))


def _swap_roles(
    source: Line, a: Mention, b: Mention, candidate: Line, new_a: Mention, new_b: Mention
) -> bool:
    """Whether two names change order with no change of voice or preposition to allow for it."""
    if new_a.first < new_b.first:
        return False
    between, new_between = source.words[a.stop : b.first], candidate.words[new_b.stop : new_a.first]
    if _COORDINATORS.issuperset(between) or _COORDINATORS.issuperset(new_between):
        return False
    if between == new_between:
        return True
    if max(len(between), len(new_between)) > 7 or {",", ".", "?"} & {*between, *new_between}:
        return False
    if (between[-1] in ("in", "at", "on")) != (new_between[-1] in ("in", "at", "on")):
        return False
    return (_TURNS - {"to"}).intersection(between) == (_TURNS - {"to"}).intersection(new_between)
