"""Checks that a candidate says about as much as its source, and says it once."""

from collections import Counter

from assistant.text.words.corrections import abandoned, markers
from assistant.text.words.informal import is_informal_word
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases

# In words. Slang and fragments grow when written out, and short ones grow the most.
_GROWTH, _SLACK = 1.4, 9
_LEAST_SHARE = 0.55
_REPEATED_RUN = 4


def problems(source: Line, candidate: Line) -> list[str]:
    return length_faults(source, candidate) or _resized(source, candidate)


def length_faults(source: Line, candidate: Line) -> list[str]:
    """What is a fault in any style, however long or short it writes."""
    before, after = _words(source), _words(candidate)
    if not after:
        return ["is empty"] if before or (source.words and not candidate.words) else []
    if _repeats(after) > _repeats(before) + 2 or _repeats_sentence(candidate) > _repeats_sentence(
        source
    ):
        return ["repeats itself"]
    if phrases("speech", "preambles").occur(candidate) and not _shares_preamble(source, candidate):
        return ["adds a remark of its own"]
    return []


def _resized(source: Line, candidate: Line) -> list[str]:
    before, after = _words(source), _words(candidate)
    if len(after) > _GROWTH * len(before) + _SLACK:
        return ["adds much that the text does not say"]
    if len(after) < _LEAST_SHARE * (_substance(source) - 2):
        return ["drops much of the text"]
    return []


def _words(line: Line) -> list[str]:
    return [word for word in line.words if word[0].isalnum() or word[1:2].isalpha()]


def _substance(line: Line) -> int:
    """How many different words are left without fillers, slang and false starts."""
    padding = phrases("speech", "padding")
    start = max([abandoned(line), *(span.stop for span in markers(line))])
    words = {word for word in line.words[start:] if word.isalnum()}
    return sum(word not in padding and not is_informal_word(word) for word in words)


def _repeats(words: list[str]) -> int:
    runs = Counter(zip(*(words[skip:] for skip in range(_REPEATED_RUN)), strict=False))
    return runs.total() - len(runs)


def _repeats_sentence(line: Line) -> bool:
    marked = " ".join("." if word in ".!?" else word for word in line.words)
    sentences = [sentence.strip() for sentence in marked.split(".") if len(sentence.split()) > 1]
    return len(set(sentences)) < len(sentences)


def _shares_preamble(source: Line, candidate: Line) -> bool:
    """Whether the writer was talking about rewriting too."""
    spans = phrases("speech", "preambles").find(candidate)
    return any(
        len(candidate.words[index]) > 3 and candidate.words[index] in source.vocabulary
        for span in spans
        for index in span
    )
