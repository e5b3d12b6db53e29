"""Fits a phrase on to the text before it."""

import re
from collections.abc import Iterable

from assistant.text.words.lists import dictionary

_OPENS = re.compile(r"""(?:[(\[{“‘/]|(?<![^\s(\[{])["'])\Z""")
_CLOSES = re.compile(r"[\n,;:!?)\]}”]|\.(?!\w)")
_MID_SENTENCE = re.compile(r"(?:[^\W\d_]|[,;]) *\Z")
_FIRST_WORD = re.compile(r"([A-Z][a-z]*)(?:['’][a-z]+)?\b(?![-.]\w| [A-Z][a-z])")
_SHORT_WORD = re.compile("A|An|As|At|Be|By|Do|Go|He|If|In|Is|It|Me|My|No|Of|On|Or|So|To|Up|Us|We")
_CONTEXT = 80  # characters
MARKS = tuple(".,;:?!")


def joined(before: str, phrase: str, terms: Iterable[str] = ()) -> str:
    """What to insert after `before`: one space where one is due, and no capital in mid-sentence.

    The glossary's `terms` keep their capitals.
    """
    phrase, before = phrase.strip(" "), before[-_CONTEXT:]
    if not phrase or not before:
        return phrase
    if _MID_SENTENCE.search(before) and _starts_plainly(phrase, terms):
        phrase = phrase[0].lower() + phrase[1:]
    is_spaced = before[-1].isspace() or _OPENS.search(before) or _CLOSES.match(phrase)
    return phrase if is_spaced else f" {phrase}"


def overrules(before: str, phrase: str) -> bool:
    """Whether `phrase` starts with a spoken mark that replaces the one put in at the pause."""
    if phrase.startswith((")", "”")):
        return before.endswith((".", ","))  # "Why?" keeps its mark inside the quotation.
    return before.endswith(MARKS) and phrase.startswith(MARKS) and bool(_CLOSES.match(phrase))


def _starts_plainly(phrase: str, terms: Iterable[str]) -> bool:
    """Whether the first word has a capital only because Whisper starts every phrase with one."""
    first = _FIRST_WORD.match(phrase)
    if not first or any(term.split()[:1] == [first[1]] for term in terms):
        return False
    word = first[1]
    if len(word) <= 2:  # The dictionary has "He", "In" and "As" for the elements.
        return bool(_SHORT_WORD.fullmatch(word))
    return word.lower() in dictionary() and word not in dictionary()
