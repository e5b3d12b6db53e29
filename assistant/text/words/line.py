"""Splits a line into the words that every check reads."""

import re
from dataclasses import dataclass
from functools import lru_cache

PLACEHOLDER = re.compile(r"\[[a-z]+\d+\]")
MARKER = re.compile(r"</?\d+>")

_TOKEN = re.compile(
    rf"{PLACEHOLDER.pattern}|(?i:\b[ap]\.m\b\.?)|(?:(?<![\w.])\.(?=\d))?"
    r"[^\W_]+(?:(?:['’](?=[^\W\d_])|(?<=\d)[.,:](?=\d))[^\W_]+)*|\S"
)
_CONTRACTION = re.compile(r"(.+?)(n't|'s|'re|'ve|'ll|'d|'m)")
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am"}
_SHORTENED = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


@dataclass(frozen=True, slots=True)
class Token:
    """A word or a sign. Both halves of a contraction span all of it."""

    word: str  # in lower case, and spelled out if contracted
    text: str  # as typed
    start: int
    end: int


class Line:
    """One line without its emphasis markers, as tokens."""

    def __init__(self, text: str) -> None:
        self.text = MARKER.sub("", text)
        self.tokens = [token for match in _TOKEN.finditer(self.text) for token in _split(match)]
        self.words = [token.word for token in self.tokens]
        self.vocabulary = frozenset(self.words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Line) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def word(self, index: int) -> str:
        """The word at `index`, or nothing beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def typed(self, first: int, stop: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[stop - 1].end]

    def is_joined(self, index: int) -> bool:
        """Whether no space parts the token at `index` from the one before."""
        tokens = self.tokens
        return 0 < index < len(tokens) and tokens[index - 1].end >= tokens[index].start

    def opens_sentence(self, index: int) -> bool:
        before = self.word(index - 1)
        if before in ("-", "'", "’"):
            return not self.is_joined(index - 1)
        return not (before.isalnum() or before in (",", ";", "&", "/", "'s"))


@lru_cache(maxsize=256)
def line_of(text: str) -> Line:
    """So that hints, checks and scores all read the one `Line` of a sentence."""
    return Line(text)


def _split(match: re.Match[str]) -> list[Token]:
    text, (start, end) = match[0], match.span()
    word = text.lower().replace("’", "'")
    if word == "cannot":
        word = "can't"
    if word[1:3] == ".m":
        word = word.replace(".", "")
    if "'" not in word or not (parts := _CONTRACTION.fullmatch(word)):
        return [Token(word, text, start, end)]
    stem, ending = parts.groups()
    return [
        Token(
            _SHORTENED.get(stem, stem) if ending == "n't" else stem, text[: len(stem)], start, end
        ),
        Token(_ENDINGS.get(ending, ending), ending, start, end),
    ]
