"""Training pairs, in the form in which the model meets text."""

from dataclasses import dataclass

from assistant.segments.lexicon import expand
from assistant.segments.protected import find_protected


@dataclass(frozen=True)
class Pair:
    source: str
    target: str


def prepare(pair: Pair) -> Pair | None:
    """Mask and expand as rewriting does. None if the target alters a protected span."""
    source, target = pair.source, pair.target
    for number, span in reversed(list(enumerate(find_protected(source), 1))):
        original, placeholder = source[span.start : span.end], f"[{span.kind}{number}]"
        if original not in target:
            return None
        source = source[: span.start] + placeholder + source[span.end :]
        target = placeholder.join(target.rsplit(original, 1))
    return Pair(expand(" ".join(source.split())), " ".join(target.split()))
