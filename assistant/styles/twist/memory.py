"""The multi-key memory: a pool's keys, and the scores that they give a style (TWIST, Eq. 4, 5)."""

from collections.abc import Sequence

import numpy as np

from assistant.styles.profile import Profile
from assistant.styles.twist.keys import Vectors, cluster_keys, learn_keys, unit
from assistant.styles.twist.settings import Settings


class Space:
    """Each style's key, at task level or at instance level. `rows` are each style's features."""

    def __init__(
        self, rows: Sequence[Vectors], counts: Sequence[Vectors], settings: Settings
    ) -> None:
        means = [np.average(each, 0, sizes) for each, sizes in zip(rows, counts, strict=True)]
        # Raw embeddings all point one way, which would make every cosine high.
        self._centre = np.mean(means, axis=0)
        # The mean of n pairs deviates 1 / √n as far as one pair does.
        deviations = np.vstack([each - mean for each, mean in zip(rows, means, strict=True)])
        deviations *= np.sqrt(np.concatenate(counts))[:, None]
        self._axes = _whitener(deviations, settings.whitening)
        self.keys = learn_keys([self.query(each) for each in rows], settings)

    def query(self, features: Vectors) -> Vectors:
        return unit((features - self._centre) @ self._axes)


def _whitener(deviations: Vectors, strength: float) -> Vectors:
    variances, axes = np.linalg.eigh(deviations.T @ deviations)
    relative = variances / (variances.mean() or 1)
    return np.asarray(axes / np.sqrt(1 + strength * relative) @ axes.T)


class Memory:
    def __init__(
        self, profiles: Sequence[Profile], clusters: Sequence[int], settings: Settings
    ) -> None:
        self._settings = settings
        task_rows, instance_rows = zip(*map(_rows, profiles), strict=True)
        counts = [profile.counts.astype(np.float64) for profile in profiles]
        self.task = Space(task_rows, counts, settings)
        self.instance = Space(instance_rows, counts, settings)
        shared = cluster_keys(self.task.keys, clusters)[list(clusters)]
        self._task_keys = self.task.keys + settings.cluster_share * (shared - self.task.keys)

    def scores(self, profile: Profile) -> Vectors:
        """Eq. 5, with a temperature."""
        task, instance = (np.average(rows, 0, profile.counts) for rows in _rows(profile))
        share = self._settings.task_share
        logits = share * self._task_keys @ self.task.query(task)
        logits += (1 - share) * self.instance.keys @ self.instance.query(instance)
        odds: Vectors = np.exp((logits - logits.max()) / self._settings.temperature)
        return odds / float(odds.sum())


def _rows(profile: Profile) -> tuple[Vectors, Vectors]:
    """A profile's groups of pairs at task level and at instance level."""
    sources, targets = profile.sources.astype(np.float64), profile.targets.astype(np.float64)
    return targets - sources, targets
