"""How the window writes the names of styles and blends."""

from functools import cache

from assistant.styles.pool import folders, is_shipped


@cache
def title_of(name: str) -> str:
    """A shipped style's name is written for the command line. The user's own stay as typed."""
    folder = folders().get(name)
    return name.replace("-", " ").capitalize() if folder and is_shipped(folder) else name


def is_formal(blend: str) -> bool:
    """Whether the blend is `formal` alone, whose style score is formality itself."""
    return {part.partition(":")[0] for part in blend.split(",")} == {"formal"}


def as_text(words: str) -> str:
    """For a menu or a button, where "&" would mark a key."""
    return words.replace("&", "&&")
