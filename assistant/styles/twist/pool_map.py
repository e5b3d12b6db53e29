"""The styles' places on the window's map, as plain values that need no numpy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PoolMap:
    """Every field is in the order of `names`."""

    names: tuple[str, ...]
    points: tuple[tuple[float, float], ...]  # within [-1, 1], both axes on one scale
    clusters: tuple[int, ...]  # numbered from 0, with no gaps
    similarities: tuple[tuple[float, ...], ...]  # cosines in [-1, 1]; 1 on the diagonal
