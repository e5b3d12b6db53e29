"""Which choices a style can learn from, and whether there are enough."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from assistant.styles.names import key
from assistant.styles.pool import Style, find_style
from assistant.styles.versions import history
from assistant.text.examples.pair import MAX_CHARACTERS
from assistant.userdata.choices.choice import Choice

FEWEST = 10
_WORTH_TRAINING = 30  # new choices


@lru_cache(256)
def style_of(blend: str) -> str:
    """The name that a choice counts for: of a blend, its heaviest style. It need not exist."""

    def weight(part: str) -> float:
        with suppress(ValueError):
            return float(part.partition(":")[2])
        return 1

    return max(blend.split(","), key=weight).partition(":")[0].strip()


@lru_cache(256)
def counts_for(name: str, blend: str) -> bool:
    return key(style_of(blend)) == key(name)


def made_in(choices: Iterable[Choice], style: Style | str) -> list[Choice]:
    name = style if isinstance(style, str) else style.name
    return [choice for choice in choices if counts_for(name, choice.style)]


def usable(choices: Iterable[Choice], style: Style | str) -> list[Choice]:
    """The last word on each sentence, oldest first. A rejection says what is wrong but not what
    is right, and a sentence that was never opened may not have been read."""
    last: dict[str, Choice] = {}
    for choice in sorted(made_in(choices, style), key=lambda each: _seconds(each.time)):
        if not choice.in_bulk or choice.edited:
            source = one_line(choice.source)
            earlier = last.pop(source, choice)
            # Their own version, recalled and accepted, is still their own.
            last[source] = earlier if earlier.edited and earlier.chosen == choice.chosen else choice
    return [
        choice
        for choice in last.values()
        if not choice.rejected and max(len(choice.source), len(choice.chosen)) <= MAX_CHARACTERS
    ]


def usable_count(choices: Iterable[Choice], style: Style | str) -> int:
    return len(usable(choices, style))


def is_due(choices: Iterable[Choice], style: Style | str, base: str) -> bool:
    style = find_style(style) if isinstance(style, str) else style
    tried = history(style, base).tried
    new = [c for c in usable(choices, style) if not tried or _seconds(c.time) > _seconds(tried)]
    return len(new) >= _WORTH_TRAINING


def one_line(text: str) -> str:
    return " ".join(text.split())


def _seconds(time: str) -> float:
    try:
        return datetime.fromisoformat(time).timestamp()
    except (ValueError, OverflowError, OSError):  # An imported time may be out of range.
        return 0
