"""Checks names, whether or not the writer gave them capitals."""

from assistant.text.words.corrections import retracted
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, read
from assistant.text.words.mentions import Mention, counterparts, describe
from assistant.text.words.proper_names import is_person, proper_names
from assistant.text.words.spelling import bare, likeness, mends

_COORDINATORS = frozenset(["and", "or", "nor", "&", "n", ",", "/", "+"])
_TURNS = frozenset(["by", "from", "of", "'s", "with"])


def problems(source: Line, candidate: Line) -> list[str]:
    before, after = proper_names(source), proper_names(candidate)
    optional = retracted(source, [range(m.first, m.stop) for m in before])
    needed = [m for m in before if m.firm and m.first not in optional]
    lost = [m.text for m in needed if not _is_kept(m, source, candidate)]
    added = [m.text for m in after if m.firm and not _is_given(m, candidate, source)]
    if lost or added:
        # A name too rare to be sure of is still the likeliest origin of an invented one.
        unsure = [m.text for m in before if not _is_kept(m, source, candidate)]
        near = [old for old in unsure for new in added if likeness(old, new) >= 0.5]
        return describe(lost or near[:1], added)
    people = [m for m in before if m.first not in optional]
    return [
        f"swaps {a.text} and {b.text}"
        for (a, new_a), (b, new_b) in counterparts(people, [m for m in after if m.firm])
        if _swap_roles(source, a, b, candidate, new_a, new_b)
    ]


def _is_kept(name: Mention, source: Line, candidate: Line) -> bool:
    word = bare(name.text.lower())
    if _occurs(word, source, name.first, candidate):
        return True
    if name.text.isupper():
        return _spells_out(word, candidate)
    if word in phrases("names", "given") or name.text in dictionary():
        return False
    # A typing mistake or a clipped word turns into an ordinary word, and a name does not.
    return any(
        mends(word, new.word) and (new.text.islower() or len(new.word) != len(word) or at == 0)
        for at, new in enumerate(candidate.tokens)
        if new.word not in source.vocabulary and new.word in dictionary()
    )


def _is_given(name: Mention, candidate: Line, source: Line) -> bool:
    word = bare(name.text.lower())
    if _occurs(word, candidate, name.first, source):
        return True
    if name.text.isupper():
        return _spells_out(word, source)
    if name.text.islower() and word.capitalize() not in dictionary():
        return True  # A rewrite gives its names capitals, so this is a rare word.
    gone = [token for token in source.tokens if token.word not in candidate.vocabulary]
    if word in dictionary() and word.capitalize() not in dictionary():
        # Titles and defined terms take capitals, but "Wen" must not turn into "Wee".
        titled = (old.word for old in gone if old.text.istitle())
        return not any(len(old) == len(word) and likeness(old, word) > 0.6 for old in titled)
    # At the start of a sentence, a rare word has a capital too.
    rare = word.endswith(("ly", "ing", "ed", "s")) and word.capitalize() not in dictionary()
    if rare and candidate.opens_sentence(name.first) and not is_person(candidate, name.first):
        return True
    initials = _initials(candidate, name.first)
    if any(len(old.word) > 1 and old.word in initials for old in gone):
        return True
    ordinary = word in dictionary() and word not in phrases("names", "given")
    return ordinary and any(mends(old.word, word) for old in gone)


def _occurs(word: str, line: Line, index: int, other: Line) -> bool:
    """Whether `other` has the word, give or take accents, spaces and a possessive or plural."""
    if word in other.vocabulary:
        return True
    forms = {word, word + "s", word + "es", word.removesuffix("s"), word.removesuffix("es")}
    forms |= {line.word(index - 1) + word, word + line.word(index + 1)}
    if any(
        bare(new) in forms or new + other.word(at + 1) == word for at, new in enumerate(other.words)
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
    return any(word.startswith(acronym) or mends(acronym, word) for word in words)


def _initials(line: Line, index: int) -> str:
    """The initials of the longer name that the word is part of."""
    initials = ""
    for step, at in ((-1, index), (1, index + 1)):
        while line.word(at) and (line.tokens[at].text.istitle() or line.word(at) in ("of", "and")):
            letter = line.words[at][0] if line.tokens[at].text.istitle() else ""
            initials, at = (letter + initials if step < 0 else initials + letter), at + step
    return initials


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
    return _TURNS.intersection(between) == _TURNS.intersection(new_between)
