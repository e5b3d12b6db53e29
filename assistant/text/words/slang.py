"""Finds the slang and idioms of resources/words/slang.tsv in a line, and says what they mean."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from assistant.paths import RESOURCES
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, inflections, phrases, table

_SLOT, _POSSESSIVE = "_", "one's"
_WIDEST_SLOT = 3  # tokens
_SHORTEST_INFLECTED = 3  # letters of a lone word: "tad" and "tas" are no forms of "ta"
_COUNT = re.compile(r"(?!(?:19|20)[0-9]{2}$)[0-9][0-9.,]*")  # but no year
_ORDINAL_ENDINGS = ("first", "second", "third", "th")


@dataclass(frozen=True)
class Term:
    """Slang at tokens `first` to `stop`. A filler has no `meanings`."""

    first: int
    stop: int
    text: str  # as typed
    entry: tuple[str, ...]  # the same for each form of it
    meanings: tuple[str, ...]
    ambiguous: bool  # whether formal English has it too, in another sense


@dataclass(frozen=True)
class _Entry:
    words: tuple[str, ...]
    meaning: str
    ambiguous: bool
    exact: bool  # a short form or a mistake, which takes no endings


def slang(line: Line) -> list[Term]:
    """In order. Of two terms that overlap, the one with more words of its own is taken."""
    found = [match for first in range(len(line.words)) for match in _matches(line, first)]
    chosen: list[Term] = []
    taken: set[int] = set()
    for own, term in sorted(found, key=lambda match: (-len(match[0]), match[1].ambiguous)):
        if taken.isdisjoint(own):
            chosen.append(term)
            taken.update(own)
    return sorted(chosen, key=lambda term: term.first)


def is_slang_word(word: str) -> bool:
    """Whether a lower-case word is slang wherever it stands."""
    return any(
        entry.words == (word,) and not entry.ambiguous for entry in slang_index().get(word, ())
    )


def is_counted(line: Line, index: int) -> bool:
    """Whether the word is a real measure, as in "3 bags of flour", and no way to say "many"."""
    if line.word(index) not in phrases("forms", "measures") or line.word(index + 1) != "of":
        return False
    before = line.word(index - 1)
    if before in phrases("numbers", "spelled"):
        return not before.endswith(_ORDINAL_ENDINGS)
    return bool(_COUNT.fullmatch(before))


def with_idioms_explained(source: Line, rewrite: Line) -> str:
    """`source` as `rewrite` understood it: each term that it replaced gives way to the meaning
    nearest to it. A lone word that may be literal, such as "2" or "nick", stays."""
    kept = {term.entry for term in slang(rewrite)}
    replaced = (
        term
        for term in slang(source)
        if term.entry not in kept and not (term.ambiguous and term.stop - term.first == 1)
    )
    return explained(source, replaced, rewrite)


def explained(line: Line, terms: Iterable[Term], guide: Line) -> str:
    """`line` with a meaning in place of each of `terms`. Of several meanings, each takes the one
    that shares most words with `guide`."""
    pieces: list[str] = []
    reached = 0
    for term in terms:
        start, end = line.tokens[term.first].start, line.tokens[term.stop - 1].end
        if start >= reached:
            nearest = max(
                term.meanings, key=lambda m: len(guide.vocabulary & set(m.split())), default=""
            )
            pieces += (line.text[reached:start], nearest)
            reached = end
    return " ".join(("".join(pieces) + line.text[reached:]).split())


def _matches(line: Line, first: int) -> Iterator[tuple[list[int], Term]]:
    """Each term that starts at `first`, with the tokens that are not in a slot of it."""
    for entry in slang_index().get(line.words[first], ()):
        filled = _fit(entry.words, line, first)
        if filled is None or (len(entry.words) == 1 and _is_other_word(entry, line, first)):
            continue
        if is_counted(line, first):
            continue
        stop, meaning = filled[-1].stop, entry.meaning
        if entry.exact and tuple(line.words[first:stop]) != entry.words:
            continue
        own: list[int] = []
        for word, span in zip(entry.words, filled, strict=True):
            if word in (_SLOT, _POSSESSIVE):
                meaning = meaning.replace(word, line.typed(span.start, span.stop), 1)
            if word != _SLOT:
                own += span
        meanings = () if meaning == "-" else tuple(meaning.split(" / "))
        text = line.tokens[first].text if stop == first + 1 else line.typed(first, stop)
        yield own, Term(first, stop, text, entry.words, meanings, entry.ambiguous)


def _fit(
    words: tuple[str, ...], line: Line, at: int, *, inside: bool = False
) -> list[range] | None:
    """The tokens from `at` on that each of `words` stands for, if the line has them all."""
    if not words:
        return []
    for width in _widths(words[0], line, at):
        if (rest := _fit(words[1:], line, at + width, inside=True)) is not None:
            return [range(at, at + width), *rest]
    if inside and line.word(at) in phrases("forms", "intensifiers"):
        return _fit(words, line, at + 1)
    return None


def _widths(word: str, line: Line, at: int) -> Iterator[int]:
    if word == _SLOT:
        for width in range(1, _WIDEST_SLOT + 1):
            filler = line.word(at + width - 1)
            if not any(map(str.isalnum, filler)) or filler in phrases("forms", "never_in_slot"):
                return
            yield width
    elif line.word(at) in _forms(word):
        yield 1
    elif word == _POSSESSIVE and line.word(at + 1) == "'s":
        yield 2


def _is_other_word(entry: _Entry, line: Line, index: int) -> bool:
    """Whether a lone word is a name, part of a compound, or only looks like a form of the entry."""
    (base,), word, text = entry.words, line.words[index], line.tokens[index].text
    if not text.islower() and not text[0].isdecimal() and not line.opens_sentence(index):
        return entry.ambiguous or not text.isupper()
    if word in phrases("names", "given"):
        return True
    joints = ((index - 1, index), (index + 1, index + 1))
    if any(line.word(at) in ("-", "/", "&") and line.is_joined(joint) for at, joint in joints):
        return True
    if word == base:
        return False
    return len(base) < _SHORTEST_INFLECTED or (word in dictionary() and base not in dictionary())


@cache
def _forms(word: str) -> frozenset[str]:
    """Each way in which a text may spell a word of an entry."""
    forms = {word, *_irregular().get(word, "").split()}
    if word.isalpha() and word not in phrases("forms", "uninflected"):
        forms.update(inflections(word))
    return frozenset(forms | {form[:-1] for form in forms if form.endswith("ing") and form[4:]})


@cache
def _irregular() -> dict[str, str]:
    return table("forms", "irregular")


@cache
def slang_index() -> dict[str, list[_Entry]]:
    """By each form of their first word, with the entries that are spelled so first."""
    exact: dict[str, list[_Entry]] = {}
    for row in (RESOURCES / "words" / "slang.tsv").read_text("utf-8").splitlines():
        term, meaning, *marks = row.split("\t")
        entry = _Entry(_words(term), meaning, "?" in marks, "=" in marks)
        exact.setdefault(entry.words[0], []).append(entry)
    index = {word: list(entries) for word, entries in exact.items()}
    for word, entries in exact.items():
        for form in _forms(word) - {word}:
            index.setdefault(form, []).extend(entries)
    return index


def _words(term: str) -> tuple[str, ...]:
    parts = (
        [part] if part.isalpha() or part == _POSSESSIVE else Line(part).words
        for part in term.replace("cannot", "can't").split()
    )
    return tuple(word for part in parts for word in part)
