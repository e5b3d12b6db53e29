"""Checks that each name is copied, and that none is invented.

Only what is surely a name counts. A word that may be a typo or slang is left to the verifier.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from assistant.results import Notice
from assistant.text.words.corrections import retracted
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, rare_names, read
from assistant.text.words.mentions import Mention, describe
from assistant.text.words.proper_names import is_person
from assistant.text.words.spelling import bare, frequency, likeness, mends

_ALIKE = 0.6
_BETTER_KNOWN = 0.7  # on the Zipf scale, so five times as common


def problems(
    source: Line, before: Sequence[Mention], rewrite: Line, after: Sequence[Mention]
) -> list[Notice]:
    optional = retracted(source, [range(name.first, name.stop) for name in before])
    gone = [name for name in before if not _occurs(name, source, rewrite)]
    new = [name for name in after if not _occurs(name, rewrite, source)]
    lost = [
        name
        for name in gone
        if name.first not in optional
        and (_is_sure(name, source) or _is_miscopied(name, new))
        and not _is_mended(name, source, rewrite)
    ]
    added = [
        name
        for name in new
        if _is_sure(name, rewrite)
        and not name.text.islower()
        and not _has_origin(name, rewrite, source)
    ]
    added += [name for name in new if any(likeness(name.text, old.text) >= 0.5 for old in lost)]
    return describe("name", [name.text for name in lost], [name.text for name in added])


def _is_sure(name: Mention, line: Line) -> bool:
    word = line.words[name.first]
    if not name.firm:
        return False
    if word in phrases("names", "given"):
        before = line.word(name.first - 1)
        return not (before in phrases("names", "determiners") or before.isdecimal())
    if is_person(line, name.first) or _is_companion(line, name.first):
        return True
    if name.text.islower() or word in dictionary():
        return False
    return not line.opens_sentence(name.first) or name.text in dictionary()


def _is_companion(line: Line, index: int) -> bool:
    """Whether it is joined to the writer: "me and priya", or "priya and I" as a subject."""
    before, after = ([line.word(index + way * at) for at in (1, 2)] for way in (-1, 1))
    joined = before if not line.opens_sentence(index) else after
    return joined[0] in ("and", "n", "&") and joined[1] in ("me", "i", "myself")


def _is_miscopied(name: Mention, new: Sequence[Mention]) -> bool:
    return name.firm and any(
        other.firm and other.text.istitle() and likeness(name.text, other.text) >= _ALIKE
        for other in new
    )


def _is_mended(name: Mention, source: Line, rewrite: Line) -> bool:
    """Whether it was a typo or a short form: "Unbuntu", "HR". A person's name is never one."""
    word = source.words[name.first]
    if name.text.isupper() and _spells_out(word, rewrite):
        return True
    if word in phrases("names", "given"):
        return False
    if _is_in_address(name, source):  # Only swapped letters are surely a slip there.
        return any(sorted(word) == sorted(new) for new in rewrite.vocabulary & dictionary())
    is_someone = is_person(source, name.first) or _is_listed(word)
    return any(
        mends(word, new.word)
        and not (is_someone and _is_listed(new.word))
        and frequency(new.word) >= frequency(word) + _BETTER_KNOWN
        for new in rewrite.tokens
        if new.word not in source.vocabulary
    )


def _is_in_address(name: Mention, line: Line) -> bool:
    """Whether it names a street or a firm: "Hamelton Park Road", "Hamelton, Inc."."""
    rest = takewhile(lambda at: at.text[0].isupper() or at.word in ",&", line.tokens[name.stop :])
    return any(token.word in phrases("names", "address_ends") for token in rest)


def _is_listed(word: str) -> bool:
    """Whether it is known as a name, and as no ordinary word."""
    if word in phrases("names", "given"):
        return True
    return word not in dictionary() and (word.title() in dictionary() or word in rare_names())


def _has_origin(name: Mention, rewrite: Line, source: Line) -> bool:
    """Whether the source has it misspelt, cut short, or in two words."""
    word = rewrite.words[name.first]
    if name.text.isupper() and _spells_out(word, source):
        return True
    words = [each for each in source.words if each.isalnum()]
    gone = [each for each in words if each not in rewrite.vocabulary and len(each) > 1]
    initials = _initials(rewrite, name.first)
    return any(old in initials or mends(old, word) for old in gone) or any(
        likeness(old, word) >= _ALIKE + 0.2 for old in map("".join, pairwise(["", *words]))
    )


def _occurs(name: Mention, line: Line, other: Line) -> bool:
    """Whether `other` has the word, give or take accents, spaces and a possessive or plural."""
    word, index = bare(name.text.lower()), name.first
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
