"""The multi-key memory: a pool's keys, and the scores that they give a style (TWIST, Eq. 4, 5)."""

from collections.abc import Sequence

import numpy as np

from assistant.styles.profile import Profile
from assistant.twist.keys import Vectors, cluster_keys, learn_keys, unit
from assistant.twist.settings import Settings


class Space:
    """One kind of query, and each style's key to it."""

    def __init__(self, rows: Sequence[Vectors], settings: Settings) -> None:
        # Raw embeddings all point one way, which would make every cosine high.
        self._centre = np.mean([each.mean(axis=0) for each in rows], axis=0)
        self.keys = learn_keys([self.query(each) for each in rows], settings)

    def query(self, features: Vectors) -> Vectors:
        return unit(features - self._centre)


class Memory:
    def __init__(
        self, profiles: Sequence[Profile], clusters: Sequence[int], settings: Settings
    ) -> None:
        self._settings = settings
        task_rows, instance_rows = zip(*map(self._rows, profiles), strict=True)
        self.task, self.instance = Space(task_rows, settings), Space(instance_rows, settings)
        self.cluster_keys = cluster_keys(self.task.keys, clusters)[list(clusters)]  # by style

    def scores(self, profile: Profile) -> Vectors:
        """Eq. 5, with a temperature."""
        task, instance = (np.average(rows, 0, profile.counts) for rows in self._rows(profile))
        share = self._settings.task_share
        logits = share * self.cluster_keys @ self.task.query(task)
        logits += (1 - share) * self.instance.keys @ self.instance.query(instance)
        odds: Vectors = np.exp((logits - logits.max()) / self._settings.temperature)
        return odds / float(odds.sum())

    def _rows(self, profile: Profile) -> tuple[Vectors, Vectors]:
        """A profile's groups of pairs at task level and at instance level."""
        sources, targets = profile.sources.astype(np.float64), profile.targets.astype(np.float64)
        return (sources, sources) if self._settings.input_only else (targets - sources, targets)
