"""Fits a rewrite, which the model writes as a full sentence, to its place in the document."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from assistant.text.segments.syntax import Syntax
from assistant.text.words.informal import EMOJI
from assistant.text.words.lists import dictionary


class Place(Enum):
    BODY = auto()
    HEADING = auto()
    CELL = auto()
    ITEM = auto()
    GREETING = auto()
    SIGN_OFF = auto()
    SURE_SIGN_OFF = auto()  # after a letter's text, with a name or nothing below


# A LaTeX command that would take in a letter after it, and swallow a space.
COMMAND_END = re.compile(r"\\[A-Za-z]+$")

_LATEX_SPECIALS = "%&#_${}~^\\"
_LATEX_TYPED = {
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "–": "--",
    "—": "---",
    "[": "{[}",
    "]": "{]}",
}
_ENDING = re.compile(r"(?<![.!?,;:])([.!?,;:]*)((?:</\d+>)*)$")
_ABBREVIATION = re.compile(r"(?:\b(?:etc|Inc|Ltd|Co|Corp|Jr|Sr|al)|\b[A-Za-z]\.[A-Za-z])$")
_LAST_PLACEHOLDER = re.compile(r"\[(link|quote)\d+\]$")
_FIRST_WORD = re.compile(r"(?:<\d+>|\()*([^\W\d_]+)")
_ADDED_MARKER = re.compile(r"(?:[-+*•>]|#{1,6}) ")


@dataclass(frozen=True)
class Fit:
    place: Place = Place.BODY
    is_first: bool = True  # in its passage
    is_last: bool = True
    lower_case: bool = False  # starts an item of a lower-case list, or in mid-clause
    unfinished: bool = False  # ends in mid-clause
    syntax: Syntax = Syntax.PLAIN
    escapes: tuple[tuple[str, str], ...] = ()  # characters, and how the source spelled them

    def escape(self, words: str, source: str) -> str:
        """`words` as the markup must spell them. What the masked `source` has bare stays so."""
        if not self.syntax.has_tags:
            return words
        typed = dict(self.escapes)

        def spelled(match: re.Match[str]) -> str:
            character = match[0]
            if self.syntax is Syntax.HTML:
                # A page may state an encoding that its plain ASCII did not show when it was read.
                is_held = character.lower() in source.lower() and character.lower() not in typed
                escaped = html.escape(character, quote=False)
                in_ascii = escaped.encode("ascii", "xmlcharrefreplace").decode()
                return typed.get(character) or (escaped if is_held else in_ascii)
            if character in typed:
                return typed[character] + "{}" * bool(COMMAND_END.search(typed[character]))
            if character in source and character not in _LATEX_SPECIALS:
                return character
            if character == '"':
                return "''" if match.start() else "``"
            return _in_latex(character)

        return re.sub(r"[^A-Za-z0-9]", spelled, words)

    def apply(self, rewrite: str, source: str, originals: Mapping[str, str]) -> str:
        """`rewrite` with the capital and final punctuation of its place. Both texts are masked."""
        if (marker := _ADDED_MARKER.match(rewrite)) and not _ADDED_MARKER.match(source):
            rewrite = rewrite[marker.end() :]
        if self.place is Place.CELL:
            rewrite = re.sub(r"(?<!\\)\|", r"\\|", rewrite)
        rewrite = self._ended(rewrite, source, originals)
        if self.place is Place.ITEM and self.is_first and _lowered(rewrite) == source:
            return source
        word = _FIRST_WORD.match(rewrite)
        if self.lower_case and word and not _is_proper(word[1], source):
            return _lowered(rewrite)
        return rewrite

    def _ended(self, rewrite: str, source: str, originals: Mapping[str, str]) -> str:
        like_source = source if EMOJI.search(rewrite) else EMOJI.sub("", source).rstrip()
        typed_words, typed, _ = _parts(like_source)
        words, stop, markers = _parts(rewrite)
        if not words:
            return rewrite
        if stop == "." and _ABBREVIATION.search(words[-8:]):
            words, stop = words + stop, ""
        is_bare = self.unfinished or (self.is_last and self.place is not Place.BODY)
        if typed in (":", ",", ";") and (is_bare or (self.is_last and typed == ":")):
            return words + typed + markers if source.endswith(">") else words + markers + typed
        if stop == "." and "." not in typed:
            is_title = self.place in (Place.HEADING, Place.CELL)
            if is_bare and (is_title or not typed):
                stop = ""
        if stop == "." and (last := _LAST_PLACEHOLDER.search(words[-16:])):
            original = originals.get(last[0], "")
            is_bare_link = last[1] == "link" and not original.startswith(("[", "![", "<"))
            has_own_stop = last[1] == "quote" and original[-2:-1] in (".", "!", "?")
            if (is_bare_link or has_own_stop) and not (
                typed == "." and typed_words.endswith(last[0])
            ):
                stop = ""
        return words + stop + markers


def _in_latex(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex  # Its tables are slow to import.

    spelled = _LATEX_TYPED.get(character)
    return spelled or str(unicode_to_latex(character, unknown_char_warning=False))


def _parts(text: str) -> tuple[str, str, str]:
    """The words, the final punctuation, and the emphasis markers that close after it."""
    ending = _ENDING.search(text, max(len(text) - 40, 0))
    return (text[: ending.start()], ending[1], ending[2]) if ending else (text, "", "")


def _lowered(text: str) -> str:
    word = _FIRST_WORD.match(text)
    if not word:
        return text
    at = word.start(1)
    return text[:at] + text[at].lower() + text[at + 1 :]


def _is_proper(word: str, source: str) -> bool:
    """Whether `word`, which opens a rewrite of `source`, has a capital in mid-sentence too."""
    if word == "I" or word[1:] != word[1:].lower():
        return True
    if re.search(rf"\w,? {re.escape(word)}\b", source):
        return True
    if word.lower() in dictionary():
        return False
    return word in dictionary() or word.lower() in source.lower()
