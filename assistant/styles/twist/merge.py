"""The start of a new style: a weighted merge of known ones (TWIST, Eq. 6)."""

import math
from collections.abc import Sequence

import numpy as np

from assistant.errors import ModelError
from assistant.models.adapter import Adapter, Factors, blend
from assistant.styles.twist.svd import top_components, truncated


def merged(weighted: Sequence[tuple[Adapter, float]], q: int, rank: int, seed: int = 0) -> Adapter:
    """The weighted sum of each adapter's top `q` components, cut or padded to exactly `rank`."""
    origins = {(adapter.base, adapter.prompt_version) for adapter, _ in weighted}
    if len(origins) != 1:
        raise ModelError("a merge needs one or more styles, all made for the same base and prompt")
    ((base, prompt_version),) = origins
    weighted = [(truncated(adapter, q), weight) for adapter, weight in weighted]
    random = np.random.default_rng(seed)
    layers = {
        name: _padded(top_components(factors, rank), rank, random)
        for name, factors in sorted(blend(weighted).items())
    }
    return Adapter(base, prompt_version, layers)


def _padded(factors: Factors, rank: int, random: np.random.Generator) -> Factors:
    """Spare components start as LoRA's do. Zero on both sides, they would get no gradient."""
    used = factors.down.any(axis=1)
    spare, inputs = rank - int(used.sum()), factors.down.shape[1]
    bound = 1 / math.sqrt(inputs)
    fresh = random.uniform(-bound, bound, (spare, inputs)).astype(np.float32)
    return Factors(
        np.vstack([factors.down[used], fresh]), np.pad(factors.up[:, used], ((0, 0), (0, spare)))
    )
