"""What a new style is to be made from, and the limits on that."""

from dataclasses import dataclass, field

MIN_EXAMPLES = 10
MIN_CHANGED = 7  # of those, which show a change: two are held back, and a profile needs five
MAX_EXAMPLES = 5000  # pairs
MAX_DESCRIPTION = 300  # characters


@dataclass(frozen=True)
class StyleSpec:
    """What the user gave for a new style. It has pairs or samples, or `retrains`."""

    name: str
    description: str = field(default="", repr=False)
    pairs: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # (before, after)
    samples: tuple[str, ...] = field(default=(), repr=False)  # sentences, or whole texts
    retrains: bool = False  # `name` is a style of the user's, and its stored pairs are used
