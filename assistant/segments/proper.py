"""Guesses whether a word keeps its capital in the middle of a sentence."""


def is_proper(word: str, source: str) -> bool:
    return word == "I" or word[1:] != word[1:].lower()
