"""TWIST's settings, and the switches for its ablations."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    task_share: float = 0.3  # λ of Eq. 5. At 1 only cluster keys count: the multi-key ablation
    temperature: float = 0.15
    q: int | None = 8  # singular triplets merged from each style. None is the SVD ablation
    top_keys: int = 2  # W: the keys that one query updates, its own style's included
    masking: float = 0.5  # the chance that another style's key is hidden from a query
    retrieval: bool = True  # if not, all styles weigh the same
    input_only: bool = False  # queries embed only the text before rewriting, as in the paper
    seed: int = 0


DEFAULT = Settings()
