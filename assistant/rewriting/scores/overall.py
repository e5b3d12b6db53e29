"""FormalStyler's overall score."""

from statistics import harmonic_mean


def overall(formality: float, preservation: float) -> float:
    """The harmonic mean, with formality mapped to [0, 1], since it means nothing below zero."""
    return float(harmonic_mean([(formality + 1) / 2, preservation]))
