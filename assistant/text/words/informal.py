"""Finds the words that show a text is not yet formal."""

import re
from collections.abc import Iterator

from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line, line_of
from assistant.text.words.lists import dictionary, phrases
from assistant.text.words.slang import is_counted, is_slang_word, slang

_PICTURE = (
    r"(?:[\U0001f300-\U0001faff☹☺♥✌✨❤]|[☀-➿]\ufe0f)(?:[\U0001f3fb-\U0001f3ff\ufe0f]|\u200d\S)*"
)
_EMOTICON = r"(?<![\d(])[:;]['-]?[()DP]+(?!\w)|(?<!\S)(?:<3|\^_*\^|-_-|:/|/s)(?!\S)"
EMOJI = re.compile(f"(?:{_PICTURE})+|{_EMOTICON}")
_SIGNS = re.compile(
    rf"[!?]{{2,}}|{_PICTURE}|[☀-➿]\ufe0f?|{_EMOTICON}|\b[fs]h?\*+[a-z]{{2,}}\b|\bsh\*t\b"
    r"|(?<!\w)[wW]/o?(?!\w)|\bb/c\b"
)
_LAUGHTER = re.compile(r"[abm]?w?(?:ha|he){2,}h?|lo+l(?:ol)*z?|lmf?ao+")
_STRETCHED = re.compile(r"([a-z])\1\1")
_ROMAN = re.compile(r"[ivxlc]+|www")


def informal_words(text: str) -> list[str]:
    """The informal words and phrases of `text`, as typed and in order."""
    line = line_of(text)
    return [line.text[start:end] for start, end in informal_spans(line)]


def informal_spans(line: Line) -> list[tuple[int, int]]:
    """Where in `line.text` they are, in order and not overlapping."""
    spans = [match.span() for match in _SIGNS.finditer(line.text)]
    spans += [(line.tokens[s.start].start, line.tokens[s[-1]].end) for s in _informal_tokens(line)]
    found, reached = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            found.append((start, end))
            reached = end
    return found


def is_informal_word(word: str) -> bool:
    """Whether a lower-case word is informal wherever it stands."""
    if word in phrases("informal", "words") or is_slang_word(word) or _LAUGHTER.fullmatch(word):
        return True
    return bool(_STRETCHED.search(word)) and word.isalpha() and not _ROMAN.fullmatch(word)


def _informal_tokens(line: Line) -> Iterator[range]:
    listed = phrases("informal", "phrases").find(line)
    yield from (span for span in listed if not is_counted(line, span.start))
    yield from (range(term.first, term.stop) for term in slang(line) if not term.ambiguous)
    for span in phrases("informal", "openers").find(line):
        if line.opens_sentence(span.start):
            yield span
    for index in range(len(line.words)):
        if _is_informal(line, index):
            yield range(index, index + 1)


def _is_informal(line: Line, index: int) -> bool:
    text, word = line.tokens[index].text, line.words[index]
    if text == "'s":
        return line.word(index - 1) in phrases("informal", "contract_is")
    if text == "n't":
        return line.typed(index, index + 1).lower() != "cannot"
    if text[0] == "'" and len(text) > 1:
        return True
    if text in ("i", "u"):
        listed = line.is_joined(index) or line.word(index + 1) in (".", ")", "-", "=")
        return not listed
    if len(word) <= 2 and (line.word(index - 1)[-1:].isdecimal() or line.word(index - 1) == "/"):
        return False  # a unit, as in "3 ha"
    if text.istitle() and not line.opens_sentence(index):
        return False  # a name
    if text.isupper() and word in phrases("informal", "also_acronyms"):
        return False
    if is_informal_word(word):
        return not (text.isupper() and len(set(word)) == 1)
    if word in dictionary() or word.capitalize() in dictionary():
        return text.islower() and word not in dictionary() and expand(text) != text
    dropped_g = len(word) > 4 and word.endswith("in") and word + "g" in dictionary()
    return dropped_g or expand(text) != text
