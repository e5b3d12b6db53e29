"""The writer's terms that never change, and replacements that are always made."""

import unicodedata
from dataclasses import dataclass

from assistant.errors import InputError

LONGEST_ENTRY = 200  # characters


@dataclass(frozen=True)
class Replacement:
    old: str
    new: str


@dataclass(frozen=True)
class Glossary:
    terms: tuple[str, ...] = ()
    replacements: tuple[Replacement, ...] = ()

    def __post_init__(self) -> None:
        claimed: dict[str, str] = {}
        for term in self.terms:
            _require_words(term, "a term")
            if folded(term) in claimed:
                raise InputError(f"“{term}” is already among the terms that never change")
            claimed[folded(term)] = "is a term that never changes"
        for replacement in self.replacements:
            old, new = replacement.old, replacement.new
            _require_words(old, "the words to replace")
            _require_words(new, f"the replacement for “{old}”")
            if old == new:
                raise InputError(f"“{old}” cannot be replaced with itself")
            if folded(old) in claimed:
                raise InputError(f"“{old}” cannot be replaced, because it {claimed[folded(old)]}")
            claimed[folded(old)] = f"already becomes “{new}”"


def folded(words: str) -> str:
    """Equal for all ways of typing the same words."""
    return unicodedata.normalize("NFC", tidy(words).casefold()).replace("’", "'")


def tidy(words: str) -> str:
    return " ".join(words.split())


def _require_words(words: str, what: str) -> None:
    if not words.strip():
        raise InputError(f"{what} cannot be empty")
    if len(words) > LONGEST_ENTRY:
        raise InputError(f"{what} cannot be longer than {LONGEST_ENTRY} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in words):
        raise InputError(f"{what} must be one line, without control characters")
