"""Three scripted writers, each of whom edits every rewrite in one way."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from assistant.rewriting.checks.contractions import contracted_share, is_contraction

_THANKS = "Many thanks."
_ENDINGS = {"am": "'m", "are": "'re", "is": "'s", "will": "'ll", "have": "'ve"}
_JOINT = re.compile(r"(?:; |, (?:and (?=I\b|we|he|she|it|they|the|my|you)|(?=(?:but|so) )))(\w)")


@dataclass(frozen=True)
class Writer:
    edit: Callable[[str], str]
    shows: Callable[[str, str], bool]  # whether a text has the habit, beside one that lacked it
    keeps: Callable[[str], bool] = lambda _: False  # words of a source that they leave in


def _thanked(text: str) -> str:
    asks = re.search(r"\?|\bplease\b", text, re.IGNORECASE)
    return f"{text} {_THANKS}" if asks and _THANKS not in text else text


def _contracted(text: str) -> str:
    text = re.sub(r"\bcannot\b", "can't", re.sub(r"\bwill not\b", "won't", text))
    text = re.sub(
        r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should) not\b", r"\1n't", text
    )
    return re.sub(
        r"\b(I|we|you|they|he|she|it|that|there) (am|are|is|will|have(?= been| \w+ed\b))(?= \w)",
        lambda match: match[1] + _ENDINGS[match[2].lower()],
        text,
        flags=re.IGNORECASE,
    )


def _split(text: str) -> str:
    return _JOINT.sub(lambda match: f". {match[1].upper()}", text)


def _sentences(text: str) -> int:
    return len(re.split(r"(?<=[.?!]) ", text))


WRITERS = {
    "pet-phrase": Writer(_thanked, lambda text, _: _THANKS in text),
    "contractions": Writer(
        _contracted, lambda text, _: (contracted_share(text) or 0) >= 0.5, is_contraction
    ),
    "short-sentences": Writer(_split, lambda text, before: _sentences(text) > _sentences(before)),
}
