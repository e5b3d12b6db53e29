"""Refuses text that was read in the wrong code page, which a style would learn to write."""

import re

from assistant.errors import InputError
from assistant.text.documents.plain import PlainDocument

# What Windows-1252 makes of another alphabet, of a Mac's or a Chinese apostrophe, and of UTF-8.
_GARBLED = re.compile(r"[À-ÿ]{4}|[a-z][À-ÂÄ-ÖØ-ÞŸ¡]|â€|Ã[\xa0-¿]")


def legible_text(document: PlainDocument, name: str) -> str:
    text = document.text
    if document.codec == "cp1252" and (found := _GARBLED.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"{name}, line {line}: cannot tell its encoding, as it is not UTF-8 and Windows-1252 "
            f'gives {found[0]!r}; save it as UTF-8 (in Excel, "CSV UTF-8")'
        )
    return text
