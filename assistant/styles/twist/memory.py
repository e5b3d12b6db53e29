"""The multi-key memory: a pool's keys, and the scores that they give a style (TWIST, Eq. 4, 5)."""

from collections.abc import Sequence

import numpy as np

from assistant.styles.profile import Profile
from assistant.styles.twist.keys import Vectors, cluster_keys, learn_keys, unit
from assistant.styles.twist.settings import Settings

SHRINKAGE = 4  # Whitening halves the variance of a direction with this many times the mean.


class Space:
    """One kind of query, and each style's key to it. `rows` holds each style's groups of pairs."""

    def __init__(
        self, rows: Sequence[Vectors], counts: Sequence[Vectors], settings: Settings
    ) -> None:
        means = [np.average(each, 0, sizes) for each, sizes in zip(rows, counts, strict=True)]
        # Raw embeddings all point one way, which would make every cosine high.
        self._centre = np.mean(means, axis=0)
        # The mean of n pairs strays 1 / √n as far as one pair does.
        strays = np.vstack([each - mean for each, mean in zip(rows, means, strict=True)])
        strays *= np.sqrt(np.concatenate(counts))[:, None]
        self._axes = _whitener(strays) if settings.whitening else np.eye(len(self._centre))
        self.keys = learn_keys([self.query(each) for each in rows], settings)

    def query(self, features: Vectors) -> Vectors:
        return unit((features - self._centre) @ self._axes)


def _whitener(strays: Vectors) -> Vectors:
    variances, axes = np.linalg.eigh(strays.T @ strays)
    floor = SHRINKAGE * variances.mean() or 1
    return np.asarray(axes / np.sqrt(1 + variances / floor) @ axes.T)


class Memory:
    def __init__(
        self, profiles: Sequence[Profile], clusters: Sequence[int], settings: Settings
    ) -> None:
        self._settings = settings
        task_rows, instance_rows = zip(*map(self._rows, profiles), strict=True)
        counts = [profile.counts.astype(np.float64) for profile in profiles]
        self.task = Space(task_rows, counts, settings)
        self.instance = Space(instance_rows, counts, settings)
        shared = cluster_keys(self.task.keys, clusters)[list(clusters)]
        self._task_keys = self.task.keys + settings.cluster_share * (shared - self.task.keys)

    def scores(self, profile: Profile) -> Vectors:
        """Eq. 5, with a temperature."""
        task, instance = (np.average(rows, 0, profile.counts) for rows in self._rows(profile))
        share = self._settings.task_share
        logits = share * self._task_keys @ self.task.query(task)
        logits += (1 - share) * self.instance.keys @ self.instance.query(instance)
        odds: Vectors = np.exp((logits - logits.max()) / self._settings.temperature)
        return odds / float(odds.sum())

    def _rows(self, profile: Profile) -> tuple[Vectors, Vectors]:
        """A profile's groups of pairs at task level and at instance level."""
        sources, targets = profile.sources.astype(np.float64), profile.targets.astype(np.float64)
        return (sources, sources) if self._settings.input_only else (targets - sources, targets)
