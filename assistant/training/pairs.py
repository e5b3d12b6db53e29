"""Training pairs, in the form in which the model meets text."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable

from assistant.text.examples.pair import Pair
from assistant.text.segments.prose import Masked, Prose
from assistant.text.words.lexicon import expand


def prepare(pair: Pair, *, as_typed: bool = False) -> Pair | None:
    """Mask and expand as rewriting does. None if the target alters a protected span or emphasis."""
    prose = Prose(" ".join(pair.source.split()))
    start, end = prose.trim(0, len(prose.text))
    source = prose.mask(start, end)
    target = " ".join(pair.target.split())
    target = target.removeprefix(prose.text[:start]).removesuffix(prose.text[end:])
    masked = _mask_like(target, source)
    if masked is None or prose.unseen:  # The model is never shown struck words.
        return None
    return Pair(source.text if as_typed else expand(source.text), masked)


def as_learned(pairs: Iterable[Pair], *, as_typed: bool = False) -> list[Pair]:
    """One that alters a quotation or a link cannot be masked, but still shows the style."""
    return [
        prepare(pair, as_typed=as_typed)
        or Pair(pair.source if as_typed else expand(pair.source), pair.target)
        for pair in pairs
    ]


def _mask_like(target: str, source: Masked) -> str | None:
    """`target` with the source's placeholders, and no others: it may add quotation marks."""
    if not source.originals:
        return target
    waiting: dict[str, deque[str]] = defaultdict(deque)
    for placeholder, original in source.originals.items():
        waiting[original].append(placeholder)
    forms = "|".join(_whole(original) for original in sorted(waiting, key=len, reverse=True))

    def placeholder_for(match: re.Match[str]) -> str:
        return waiting[match[0]].popleft() if waiting[match[0]] else match[0]

    masked = re.sub(forms, placeholder_for, target)
    return None if any(waiting.values()) else masked


def _whole(original: str) -> str:
    """A pattern that does not find "@sam" in "@samira", or an emphasis marker within a word."""
    form = re.escape(original)
    if not original.strip("*_~"):
        return rf"(?<![^\W_]){form}|{form}(?![^\W_])"
    before = r"(?<![^\W_])" if original[0].isalnum() else ""
    return before + form + (r"(?![^\W_])" if original[-1].isalnum() else "")
