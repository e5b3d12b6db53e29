"""Divides a passage into the pieces that are rewritten one at a time: mostly single sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sentencex import get_sentence_boundaries

from assistant.text.segments.markup import Marker
from assistant.text.segments.prose import MARKER, Prose
from assistant.text.segments.protected import HIDDEN
from assistant.text.words.informal import EMOJI

MOST_WORDS = 70
CORRECTION = re.compile(
    r"(?:(?:oh|um+|uh+|er+|ah|hmm+)[,.]? )*"
    r"(?:no[,.]? (?:wait|sorry|actually|hang on|make)|(?:wait|sorry|actually)[,.]? "
    r"(?:no\b(?! one)|make (?:that|it)|i meant?)|i meant|(?:scratch|strike|make) that(?! [a-z]+ )"
    r"|(?:scratch|strike) that|or rather|correction|i mean(?=,? \S+(?: \S+)?$))\b",
    re.IGNORECASE,
)

_FEWEST_WORDS = 3
_MOST_CHARACTERS = 700  # bounds a piece made of very long words
_WINDOW = 300  # words handed to the library at once, as its time is not always linear
_TOKEN = re.compile(r"\S+")
_HIDDEN_RUN = re.compile(f"{HIDDEN}+")
_LETTER = re.compile(r"[^\W\d_]")
# Quotations are hidden already, so these could only mislead the library.
_PLAIN = str.maketrans({HIDDEN: "Xyz", MARKER: None} | dict.fromkeys("'’‘\"“”`()[]{}<>*_"))
_ABBREVIATION = re.compile(r"(?:approx|appt|asst|dept|esp|est|excl|ext|incl|govt|vs|pp?|ref)\.$")
# Titles that the library lacks. After a figure, "ms" is milliseconds.
_TITLE = re.compile(r"(?:[Mm][sx]|Profs|Revd|Cllr|Assoc|Atty|Amb|Ofc|Eng)\.$")
_NUMBERED = re.compile(r"(?:min|max|no|rm|ch|pg|fig|eq|tel|apt|vol)\.$", re.IGNORECASE)
_QUOTED_END = re.compile(r"[.!?][\"”'’»]$")
# Emoji and laughter belong to the sentence before them.
_AFTERTHOUGHT = re.compile(
    rf"(?![-–—(&+$£€]$)[^\w{HIDDEN}]+|[:;=]-?[DPpOo3]|<3|xD|(?i:lol|lmao|(?:ha){{2,}}h?)[.!]*"
)
_CONJUNCTION = re.compile(r"and|but|so|then|anyway|also|plus|however", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:i|we|he|she|they|you|u|it|there|then)(?:['’]\w+)?|im|ive", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    """`continues` and `unfinished` mark the two sides of a cut in the middle of a clause."""

    start: int
    end: int
    continues: bool = False
    unfinished: bool = False


def find_pieces(prose: Prose, start: int, end: int) -> Iterator[Piece]:
    """Pieces cover all words in the range, and begin and end at spaces outside protected spans."""
    tokens = list(_TOKEN.finditer(prose.view, start, end))
    words = [_HIDDEN_RUN.sub(HIDDEN, token[0]).replace(MARKER, "") for token in tokens]
    cuts = _sentence_starts(prose, tokens, words)
    cuts = _outside_emphasis(prose, tokens, cuts)
    for first, last in _grouped(words, cuts):
        continues = False
        while first < last:
            cut, is_clause = _clause_end(words, first, last)
            yield Piece(tokens[first].start(), tokens[cut - 1].end(), continues, not is_clause)
            first, continues = cut, not is_clause


def _sentence_starts(prose: Prose, tokens: list[re.Match[str]], words: list[str]) -> list[int]:
    """Indices of the words that start a sentence, from 0, and then the number of words."""
    plain = [word.translate(_PLAIN) or "-" for word in words]
    proposed = set(_library_starts(plain))
    cuts = [0]
    for index in range(1, len(words)):
        above, word = plain[index - 1], plain[index]
        if prose.is_tied(tokens[index - 1].end(), tokens[index].start()):
            ends = False
        elif above[-1] in "!?。！？":
            ends = True
        elif words[index - 1].endswith(HIDDEN):
            stop = tokens[index - 1].start() + len(tokens[index - 1][0].rstrip(MARKER))
            is_capital = word[0].isupper() and words[index][0] != HIDDEN
            ends = is_capital and bool(_QUOTED_END.search(prose.flat[max(stop - 2, 0) : stop]))
        else:
            ends = index in proposed and not _is_abbreviation(plain, index - 1)
        if cuts[-1] == index - 1 > 0 and _AFTERTHOUGHT.fullmatch(words[index - 1]):
            cuts[-1] = index
        elif ends and not _is_in_brackets(words, index):
            cuts.append(index)
    # Another sign that ends a passage, such as a dagger, may mean something, and stays outside.
    if cuts[-1] == len(words) - 1 > 0 and EMOJI.fullmatch(last := tokens[-1][0]):
        is_answer = tokens[-2][0].endswith("?") and last.startswith(("👍", "👎"))
        cuts = cuts if is_answer else cuts[:-1]
    return [*cuts, len(words)]


def _is_abbreviation(plain: list[str], index: int) -> bool:
    """Whether the word's full stop ends no sentence, though the library may think so."""
    word = plain[index]
    if _TITLE.match(word):
        return word != "ms." or not (index and plain[index - 1][-1].isdigit())
    is_numbered = _NUMBERED.match(word) and plain[index + 1][0].isdigit()
    return bool(is_numbered or _ABBREVIATION.match(word))


def _library_starts(plain: list[str]) -> Iterator[int]:
    for first in range(0, len(plain), _WINDOW):
        # Some words on either side give the context for a stop at the window's edge.
        lead = max(first - 5, 0)
        window = plain[lead : first + _WINDOW + 5]
        text = " ".join(window)
        if "." in text or "…" in text:
            indices = {m.start(): index for index, m in enumerate(_TOKEN.finditer(text), lead)}
            for sentence in get_sentence_boundaries("en", text.encode(errors="replace").decode()):
                if first <= (index := indices.get(sentence["start_index"], -1)) < first + _WINDOW:
                    yield index


def _is_in_brackets(words: list[str], index: int) -> bool:
    before, after = " ".join(words[max(index - 20, 0) : index]), " ".join(words[index : index + 20])
    opened = re.search(r"(?<![:;-])\([^()]*$", before)
    return bool(opened and re.match(r"[^()]*(?<![:;-])\)", after))


def _outside_emphasis(prose: Prose, tokens: list[re.Match[str]], cuts: list[int]) -> list[int]:
    """Emphasis may be cut only if it covers whole sentences, whose edges then hold its markers."""
    if len(cuts) <= 2:
        return cuts
    starts = [token.start() for token in tokens]
    edges, barred = set(cuts), [0] * (len(tokens) + 2)
    for mark in prose.marks_in(starts[0], tokens[-1].end()):
        if isinstance(mark, Marker) and mark.kind == "open":
            first, last = bisect_right(starts, mark.start) - 1, bisect_right(starts, mark.partner)
            covers = tokens[first][0][0] == tokens[last - 1][0][-1] == MARKER
            if not (covers and first in edges and last in edges):
                barred[first + 1] += 1
                barred[last] -= 1
    for index in range(1, len(barred)):
        barred[index] += barred[index - 1]
    return [cut for cut in cuts if not barred[cut]]


def _grouped(words: list[str], cuts: list[int]) -> list[tuple[int, int]]:
    """Sentences, with fragments and corrections joined to a neighbour."""
    groups: list[tuple[int, int]] = []
    is_waiting = has_words = False
    for first, last in pairwise(cuts):
        sentence = " ".join(words[first:last])
        had_words, has_words = has_words, bool(_LETTER.search(sentence))
        is_short = last - first < _FEWEST_WORDS
        corrects = bool(CORRECTION.match(sentence))
        joins = is_waiting or corrects or (is_short and has_words)
        if joins and had_words and last - groups[-1][0] <= MOST_WORDS:
            first, has_words = groups.pop()[0], True
        groups.append((first, last))
        # "No wait." needs the sentence after it as much as the one before.
        is_waiting = has_words and (last - first < _FEWEST_WORDS or (corrects and is_short))
    return groups


def _clause_end(words: list[str], first: int, last: int) -> tuple[int, bool]:
    """Where the piece that starts at `first` ends, and whether a clause ends there too."""
    limit, size = first, 0
    while limit < min(last, first + MOST_WORDS) and size < _MOST_CHARACTERS:
        size += len(words[limit]) + 1
        limit += 1
    if limit == last:
        return last, True
    room = limit - first
    ideal = first + min((last - first) // 2, room * 2 // 3)
    options = range(first + max(room // 5, 1), max(min(limit, last - room // 5), first + 1) + 1)
    cut = max(options, key=lambda index: (_strength(words, index), -abs(index - ideal)))
    return cut, _strength(words, cut) >= 2


def _strength(words: list[str], index: int) -> int:
    """How well a sentence could end before this word: from 2 up, it can."""
    above, word, below = words[index - 1], words[index], "".join(words[index + 1 : index + 2])
    has_comma = above.endswith(",")
    if above.endswith((";", "..", "…", ".", "!", "?")):
        return 5
    if _CONJUNCTION.fullmatch(word) and not _CONJUNCTION.fullmatch(above):
        has_subject = bool(_SUBJECT.fullmatch(below))
        return 3 + has_comma if has_subject else 2 if word.lower() == "but" else 1
    return has_comma + (has_comma and bool(_SUBJECT.fullmatch(word)))
