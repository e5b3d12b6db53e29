"""Finds the names in a line, and tells them from slips of the finger and slang."""

from assistant.text.words.informal import informal_words, is_informal_word
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, rare_names, read
from assistant.text.words.mentions import Mention
from assistant.text.words.spelling import bare, is_derived, resembles_a_word


def proper_names(line: Line) -> list[Mention]:
    """Words that are names, and words that may be."""
    found = []
    words = [token.text for token in line.tokens if token.text.isalpha() and len(token.text) > 3]
    # In a heading or a shout, capitals say nothing.
    cased = len(words) < 3 or any(word.islower() for word in words)
    for index, token in enumerate(line.tokens):
        if len(token.text) < 2 or not token.word.replace("'", "").isalpha():
            continue
        if (firm := _is_name(line, index, cased)) is not None:
            found.append(Mention(frozenset([bare(token.word)]), index, index + 1, token.text, firm))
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
        if word in phrases("names", "generic") or is_informal_word(word):
            return False
        return proper or not common or _is_in_title(line, index)
    if word in phrases("names", "given"):
        return True
    if common:
        return is_person(line, index) if word in phrases("names", "also_words") else None
    if is_informal_word(word):
        return None
    if (proper and len(word) > 3) or word in rare_names():
        return True
    if text.islower() and _is_typed_with_care(line):
        return False  # a rare word, such as "dyspnea", since this writer gives names capitals
    if is_person(line, index):
        return True
    if not text.islower():
        return not is_derived(word)
    if len(word) < 4 or line.word(index - 1) in phrases("names", "not_before"):
        return False
    is_called = len(word) > 4 and line.word(index + 1) in (",", "!")
    if _fits_a_name(line, index) or (
        is_called and line.word(index - 1) not in phrases("names", "determiners")
    ):
        return not resembles_a_word(word)
    # Few English words, and little slang, end as these do.
    return word.endswith(("a", "i", "u", "ov", "ic", "yk")) and not resembles_a_word(word)


def _is_typed_with_care(line: Line) -> bool:
    """A phone adds the first capital by itself, but it does not mend the rest."""
    is_whole = line.text[:1].isupper() and line.text.endswith((".", "?"))
    return (
        is_whole and sum(len(word) > 7 for word in line.words) > 1 and not informal_words(line.text)
    )


def _fits_a_name(line: Line, index: int) -> bool:
    """Unknown slang is mostly an adjective or follows an article, and a name does neither."""
    before, after = line.word(index - 1), line.word(index + 1)
    if before in phrases("names", "determiners"):
        return False
    return before in phrases("names", "near_before") or after in phrases("names", "near_after")


def _is_in_title(line: Line, index: int) -> bool:
    """Whether a capitalised common word is part of a name: "the Titans", "Cedar Court"."""
    neighbours = (at for at in (index - 1, index + 1) if line.word(at) and line.word(at) != "i")
    return line.word(index - 1) in ("the", "of") or any(
        line.tokens[at].text.istitle() and not line.opens_sentence(at) for at in neighbours
    )


def _is_acronym(line: Line, index: int) -> bool:
    return len(line.words[index]) <= 5 and not read("numbers", "units", line, index)


def is_person(line: Line, index: int) -> bool:
    before, after = line.word(index - 1), line.word(index + 1)
    if before in phrases("names", "determiners") or line.word(index - 2) == "the":
        return before in phrases("names", "before")
    return before in phrases("names", "before") or after in phrases("names", "after")
