"""The little grammar that changing one word for another needs."""

import re

_SENTENCE_START = re.compile(r"(?:^|[.!?…][\"”’')]* )[^\w\ufffc]*$")
_VOWEL_SOUND = re.compile(
    r"[AEFHILMNORSX](?![a-z]|[AEIOU][A-Z]{2})|8|1[18]\b"
    r"|(?i:hour|hono|honest|heir|(?!eu|ewe|onc?e\b|uni(?![dmn])|u[bfklrstv][aeiou]|u[a-z]?\b)[aeiou])"
)
_CONTEXT = 24  # characters


def opens_sentence(text: str, at: int) -> bool:
    return bool(_SENTENCE_START.search(text, max(at - _CONTEXT, 0), at))


def capitalised(words: str) -> str:
    """A word with capitals of its own, such as "iPhone", is left as it is."""
    return words[0].upper() + words[1:] if words.split()[0].islower() else words


def article_for(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words) else "a"
