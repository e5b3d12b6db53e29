"""Expands unambiguous text-speak, so that the model, the checks and the scores read plain words."""

import re
from dataclasses import dataclass
from functools import cache

from assistant.paths import RESOURCES

_LABEL = re.compile(
    r"\b(?:an?|the|my|his|our|their|room|cell|gate|seat|row|column|section|option|form|level|vitamin"
    r"|letter) $",
    re.IGNORECASE,
)
# Phrases that only seem to start with a short form.
_LOOK_ALIKE = re.compile(r"u turn|jk rowling|txt (?:file|format)|w/e\b", re.IGNORECASE)
_REPORTING = re.compile(r"\b(?:(?:was|were) (?:all |just )?like|went)(?=,? \[quote\d+\])")
_ROUGHLY = re.compile(r"(?<!\S)([$£€]?\d[\d.,:]*k?)-?ish\b")
_CONTEXT = 12  # characters


@dataclass(frozen=True)
class _Entry:
    full: str
    bare: bool


@cache
def _entries() -> dict[str, _Entry]:
    """Each spelling that is expanded. Capitals count only where the lexicon says so (B4, RN)."""
    entries = {}
    for line in (RESOURCES / "lexicon.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            short, full, *flags = line.split("\t")
            bare = "bare" in flags
            entries[short] = _Entry(full, bare)
            if short[0].isalpha() and short[1:] != short[1:].upper() and "lower" not in flags:
                entries[short.capitalize()] = _Entry(full[0].upper() + full[1:], bare)
            if "caps" in flags:
                entries[short.upper()] = _Entry(full, bare)
    return entries


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = sorted(_entries(), key=len, reverse=True)
    forms = "|".join(re.escape(short).replace("'", "['’]") for short in longest_first)
    return re.compile(rf"(?<![\w'’/$£€#@-])(?<!\w\.)(?:{forms})(?:(?<=/)|(?![\w/-]|[.'’]\w))")


def expand(text: str) -> str:
    """`text` with its text-speak spelled out. Mask protected spans first."""

    def spelled_out(match: re.Match[str]) -> str:
        short, (start, end) = match[0].replace("’", "'"), match.span()
        entry, before = _entries()[short], text[max(start - _CONTEXT, 0) : start]
        # A capital in mid-sentence marks a name, as in "Jony Ive".
        is_name = short.istitle() and short != "Im" and before.rstrip()[-1:].isalnum()
        if is_name or (entry.bare and _LABEL.search(before)) or _LOOK_ALIKE.match(text, start):
            return match[0]
        return entry.full + (" " if text[end : end + 1].isalnum() else "")

    text = _ROUGHLY.sub(r"about \1", _REPORTING.sub("said", text))
    return _pattern().sub(spelled_out, text)
