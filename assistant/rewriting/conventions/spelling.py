"""American and British spelling: which the writer uses, and how a word is spelled in each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from assistant.paths import RESOURCES
from assistant.text.words.lists import dictionary
from assistant.text.words.wording import opens_sentence

_WORD = re.compile(r"(?<![\w\\=])(?<!\w\.)[A-Za-z]{4,}(?![\w\\=]|\.\w|\(\))")
_NAME_GOES_ON = re.compile(r"(?:['’]s)?[ -](?:(?:of|for|and|&) (?:the )?)?[A-Z]\w")


def spelled(setting: str, prose: Iterable[str]) -> Mapping[str, str]:
    """What each word becomes under `setting`. `prose` is the text, with protected spans hidden."""
    if setting != "auto":
        return _into(setting)
    typed = Counter(word[0].lower() for text in prose for word in _variants(text))
    american = sum(typed[word] for word in typed if word in _into("uk"))
    british = sum(typed[word] for word in typed if word in _into("us"))
    changes = {} if american == british else dict(_into("us" if american > british else "uk"))
    changes |= as_typed(typed)
    return {word: other for word, other in changes.items() if word not in typed}


def as_typed(words: Iterable[str]) -> dict[str, str]:
    """The changes that turn the other spelling of each of `words` back into it."""
    typed = set(words)
    return {other: word for word in typed if (other := _other(word)) and other not in typed}


def variants_in(text: str) -> list[str]:
    return [word[0].lower() for word in _variants(text)]


def respellings(text: str, changes: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    """The start, end and new form of each word that `changes` applies to."""
    for word in _variants(text):
        if new := changes.get(word[0].lower()):
            yield *word.span(), new if word[0].islower() else new.capitalize()


def _variants(text: str) -> Iterator[re.Match[str]]:
    """Words with two spellings, unless they may be part of a name."""
    for word in _WORD.finditer(text):
        if _other(word[0].lower()) and (word[0].islower() or _is_only_an_opening(word)):
            yield word


def _is_only_an_opening(word: re.Match[str]) -> bool:
    text = word.string
    is_name = word[0] in dictionary() or word[0] in ("Labor", "Labour")
    if is_name or not word[0].istitle() or _NAME_GOES_ON.match(text, word.end()):
        return False
    follows_title = text.endswith(("Mr. ", "Mrs. ", "Ms. ", "Dr. ", "Prof. "), 0, word.start())
    return opens_sentence(text, word.start()) and not follows_title


def _other(word: str) -> str | None:
    return _into("uk").get(word) or _into("us").get(word)


@cache
def _into(variety: str) -> Mapping[str, str]:
    lines = (RESOURCES / "words" / "spellings.tsv").read_text("utf-8").splitlines()
    pairs = [line.partition("\t")[::2] for line in lines]
    if variety == "uk":
        return dict(pairs)
    # "analyses" is also the plural of "analysis", in both.
    return {british: american for american, british in pairs if not british.endswith("yses")}
