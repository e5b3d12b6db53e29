"""Guesses whether a word keeps its capital in the middle of a sentence."""

import re

from assistant.text.words.lists import dictionary


def is_proper(word: str, source: str) -> bool:
    """`word` opens a rewrite of `source`, so its own first capital says nothing."""
    if word == "I" or word[1:] != word[1:].lower():
        return True
    if re.search(rf"\w,? {re.escape(word)}\b", source):
        return True
    if word.lower() in dictionary():
        return False
    return word in dictionary() or word.lower() in source.lower()
