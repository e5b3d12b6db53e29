"""Retrieval with a part taken away or changed, for the ablations."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from assistant.styles.profile import Profile
from assistant.styles.twist.index import Index
from assistant.styles.twist.settings import Settings


@dataclass(frozen=True)
class Variant(Settings):
    """With no field given, it is the product's retrieval."""

    retrieval: bool = True  # if not, all styles weigh the same
    input_only: bool = False  # queries embed only the text before rewriting, as in the paper

    def __post_init__(self) -> None:
        if not all(0 <= each <= 1 for each in (self.task_share, self.cluster_share, self.masking)):
            raise ValueError("task_share, cluster_share and masking must be from 0 to 1")
        if self.temperature <= 0 or self.top_keys < 1:
            raise ValueError("temperature and top_keys must be above 0")


def retriever(index: Index, variant: Variant) -> Callable[[Profile], dict[str, float]]:
    """`index.weights`, as `variant` has it."""
    if not variant.retrieval:
        return lambda _: dict.fromkeys(index.names, 1 / len(index.names))

    def shown(profile: Profile) -> Profile:
        if not variant.input_only:
            return profile
        # The queries are `targets - sources` and `targets`, so both become the sources.
        return replace(profile, sources=np.zeros_like(profile.sources), targets=profile.sources)

    varied = replace(index, profiles=tuple(map(shown, index.profiles)), settings=variant)
    return lambda profile: varied.weights(shown(profile))
