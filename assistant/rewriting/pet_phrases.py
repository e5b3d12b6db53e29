"""What a style adds around a text, such as "Arr," or "Cheers, Sam", which is no claim of the text.

A card is shared without its training text, so it holds a digest of each phrase.
"""

import hashlib
import re
from collections.abc import Collection

from assistant.rewriting.checks.facts import check

_BREAK = re.compile(r"([,;:.!?…]+(?:\s+|$)|\s*[–—]\s*|\s-+\s*)")
_STOPS = re.compile(r"[.!?…]+")


def added_phrases(source: str, rewrite: str) -> set[str]:
    """The digests of the clauses that only `rewrite` has. None holds a figure."""
    return set(filter(None, _digests(source, _BREAK.split(rewrite)[::2])))


def without_pet_phrases(
    source: str,
    rewrite: str,
    phrases: Collection[str],
    *,
    opening: bool = True,
    closing: bool = True,
) -> str:
    """`rewrite` as it is to be checked. A phrase in its midst may be a claim, and so stays."""
    if not phrases:
        return rewrite
    parts = _BREAK.split(rewrite)
    clauses, breaks = parts[::2], [*parts[1::2], ""]
    is_listed = [bool(digest) and digest in phrases for digest in _digests(source, clauses)]
    kept = [at for at, clause in enumerate(clauses) if _words(clause) and not is_listed[at]]
    if not kept or not any(is_listed):
        return rewrite
    bare = "".join(parts[2 * kept[0] * opening : 2 * kept[-1] + 1 if closing else None])
    if closing and (stop := _STOPS.search("".join(breaks[kept[-1] :]))):
        bare += stop[0]
    # "Dear Sam" for "Hi Sam" is reworded, not added, and the text would be short of Sam.
    return min(bare, rewrite, key=lambda text: len(check(source, text)))


def digest_of(phrase: str) -> str:
    return hashlib.sha256((_words(phrase) or phrase).encode()).hexdigest()[:16]


def _digests(source: str, clauses: list[str]) -> list[str]:
    typed = f" {_words(source)} "
    return [
        digest_of(words)
        if words and not re.search(r"\d", words) and f" {words} " not in typed
        else ""
        for words in map(_words, clauses)
    ]


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
