"""Expands unambiguous text-speak, so that the model, the checks and the scores read plain words."""

import re
from functools import cache

from assistant.paths import RESOURCES


@cache
def _entries() -> dict[str, str]:
    """Each spelling that is expanded. Capitals count only where the lexicon says so (B4, RN)."""
    entries = {}
    for line in (RESOURCES / "lexicon.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            short, full, *flags = line.split("\t")
            entries[short] = full
            if short[1:] != short[1:].upper():
                entries[short.capitalize()] = full[0].upper() + full[1:]
            if "caps" in flags:
                entries[short.upper()] = full
    return entries


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = sorted(_entries(), key=len, reverse=True)
    forms = "|".join(re.escape(short).replace("'", "['’]") for short in longest_first)
    return re.compile(rf"(?<![\w'’/-])(?<!\w\.)(?:{forms})(?:(?<=/)|(?![\w/-]|[.'’]\w))")


def expand(text: str) -> str:
    """`text` with its text-speak spelled out. Mask protected spans first."""

    def spelled_out(match: re.Match[str]) -> str:
        short = match[0].replace("’", "'")
        before, after = text[: match.start()].rstrip(), text[match.end() :]
        if short.istitle() and short != "Im" and before[-1:].isalnum():
            return match[0]  # A capital in mid-sentence marks a name, as in "Angkor Wat".
        return _entries()[short] + (" " if after[:1].isalnum() else "")

    return _pattern().sub(spelled_out, text)
