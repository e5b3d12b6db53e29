"""The settings of retrieval and merging, in the terms of the TWIST paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    task_share: float = 0.6  # λ of Eq. 5. At 1 there is no instance query
    cluster_share: float = 0.3  # of the task term; the rest is the style's own key. 1 in Eq. 5
    temperature: float = 0.5
    q: int = 8  # singular triplets merged from each style
    top_keys: int = 2  # W: the keys that one query updates, its own style's included
    masking: float = 0.8  # the chance that another style's key is hidden from a query
    # Discounts what varies within a style, such as topic: a direction whose variance is
    # 1 / whitening times the mean has it halved.
    whitening: float = 0.25
    seed: int = 0


DEFAULT = Settings()
