"""Other readings of a source, against which a candidate may be faithful after all."""

import re

from assistant.text.words.digits import are_digits
from assistant.text.words.line import Line
from assistant.text.words.lists import phrases

_HESITATION = re.compile(r",? \b(?:u+m+|u+h+|erm?)\b,?|^(?:u+m+|u+h+|erm?)\b,? ", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"\b([^\W\d_]{1,3})-(?=\1[^\W\d_])", re.IGNORECASE)
_SAID_AGAIN = re.compile(r"\b((?:[^\W\d_]+(?:['’]\w+)? ){0,3}[^\W\d_]+(?:['’]\w+)?),? \1\b", re.I)


def without_stutters(source: Line) -> Line:
    """One who says "I don't, um, I don't know" denies once."""
    text = _BROKEN_OFF.sub("", _HESITATION.sub("", source.text))
    return Line(_SAID_AGAIN.sub(lambda said: said[0] if are_digits(said[1]) else said[1], text))


def without_softeners(source: Line) -> Line:
    """A preface such as "I'm no expert, but" denies nothing that the writer set out to say."""
    text = source.text
    spans = list(phrases("stance", "disclaimers").find(source))
    spans += [span for span in phrases("stance", "prefaces").find(source) if _leads(source, span)]
    for span in spans:
        start, end = source.tokens[span.start].start, source.tokens[span[-1]].end
        text = text[:start] + " " * (end - start) + text[end:]
    return Line(" ".join(text.split()))


def _leads(line: Line, span: range) -> bool:
    """Whether a "but" follows in the same sentence, as it does a preface."""
    rest = line.words[span.stop : span.stop + 8]
    return "but" in rest and {".", "?", "!"}.isdisjoint(rest[: rest.index("but")])
