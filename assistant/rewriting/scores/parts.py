"""Cuts long texts into parts that the encoders read whole."""

import math

_MAX_CHARACTERS = 600  # about 150 tokens


def in_parts(*texts: str) -> list[tuple[str, ...]]:
    """Each text cut between words into the same number of even parts, with single spaces."""
    words = [text.split() for text in texts]
    count = math.ceil(max(len(" ".join(side)) for side in words) / _MAX_CHARACTERS) or 1
    return [
        tuple(
            " ".join(side[len(side) * part // count : len(side) * (part + 1) // count])
            for side in words
        )
        for part in range(count)
    ]
