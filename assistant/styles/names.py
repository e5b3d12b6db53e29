"""What a style may be called. Its name is also its folder's, on any file system."""

import re
import unicodedata

from assistant.errors import InputError

MAX_LENGTH = 40  # characters

# "," and ":" separate the parts of a blend; Windows refuses the others in a file's name.
_BARRED = ',:<>"/\\|?*'
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling and of emoji
_WINDOWS_DEVICE = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


def key(name: str) -> str:
    """The same for names that differ only in case, or in " ", "_" and "-"."""
    return " ".join(re.sub("[_-]", " ", unicodedata.normalize("NFKC", name).casefold()).split())


def checked(typed: str) -> str:
    """The name as it is stored."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not any(character.isalnum() for character in name):
        raise InputError("a style's name needs at least one letter or digit")
    if len(name) > MAX_LENGTH:
        raise InputError(f"a style's name can have at most {MAX_LENGTH} characters")
    for character in name:
        if character in _BARRED or not (character.isprintable() or character in _JOINERS):
            raise InputError(f"a style's name cannot contain {character!r}")
    if name.startswith((".", "-")) or name.endswith("."):
        raise InputError("a style's name cannot start with '.' or '-', or end with '.'")
    if _WINDOWS_DEVICE.fullmatch(name):
        raise InputError(f"Windows keeps the name {name!r} for itself; choose another")
    return name
