"""TWIST's settings, and the switches for its ablations."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    task_share: float = 0.6  # λ of Eq. 5. At 1 there is no instance query
    cluster_share: float = 0.3  # of the task term; the rest is the style's own key. 1 in Eq. 5
    temperature: float = 0.5
    q: int | None = 8  # singular triplets merged from each style. None is the SVD ablation
    top_keys: int = 2  # W: the keys that one query updates, its own style's included
    masking: float = 0.8  # the chance that another style's key is hidden from a query
    whitening: bool = True  # discount what varies within a style, such as topic
    retrieval: bool = True  # if not, all styles weigh the same
    input_only: bool = False  # queries embed only the text before rewriting, as in the paper
    seed: int = 0

    def __post_init__(self) -> None:
        if not all(0 <= each <= 1 for each in (self.task_share, self.cluster_share, self.masking)):
            raise ValueError("task_share, cluster_share and masking must be from 0 to 1")
        if self.temperature <= 0 or self.top_keys < 1:
            raise ValueError("temperature and top_keys must be above 0")


DEFAULT = Settings()
