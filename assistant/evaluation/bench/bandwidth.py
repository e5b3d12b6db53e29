"""How fast memory can be read, which bounds any decoder that reads all its weights each token."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

_SIZE = 2**30  # bytes; far more than any CPU's cache
_ROUNDS = 7


def read_bandwidth(threads: int, size: int = _SIZE) -> float:
    """Bytes a second, in the best round. numpy's `max` is vectorised and lets go of the GIL."""
    parts = np.array_split(np.ones(size // 4, np.int32), threads)
    rounds = []
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(_ROUNDS):
            start = time.perf_counter()
            list(pool.map(np.max, parts))
            rounds.append(time.perf_counter() - start)
    return size / min(rounds)
