"""Formal sign-offs. They are a convention with no words in common with the informal ones, so a
model forgets them in training, and the verifier takes them for a change of meaning."""

import re

from assistant.text.words.line import line_of
from assistant.text.words.lists import read

# What may follow: a form of address that goes, or the writer's name.
_REST = re.compile(r"(?:,? (?i:mate|guys|all|folks)\b|(?P<name>, [A-Z][\w.'’ -]*\w))?(?P<end>\W*)")


def formal_sign_off(typed: str) -> str | None:
    """None if it is not listed, or says more than goodbye."""
    line = line_of(typed)
    if line.text != typed or not (found := read("informal", "sign_offs", line, 0)):
        return None
    formal, stop = found
    rest = _REST.fullmatch(typed, line.tokens[stop - 1].end)
    return rest and formal + (rest["name"] or ("," if rest["end"] else ""))
