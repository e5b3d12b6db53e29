"""The pool's keys and clusters. They are derived when asked for, so nothing stored goes stale."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistant.errors import InkshiftError, ModelError
from assistant.models.adapter import Adapter
from assistant.models.added import is_backbone
from assistant.styles.pool import Style
from assistant.styles.profile import Profile, load_profile
from assistant.styles.twist.clusters import cluster, distances
from assistant.styles.twist.keys import Vectors
from assistant.styles.twist.memory import Memory
from assistant.styles.twist.pool_map import PoolMap
from assistant.styles.twist.settings import DEFAULT, Settings

# How much of a style's place on the map is its cluster's, which keeps clusters from mingling.
_CLUSTER_PULL = 0.7


@dataclass(frozen=True, eq=False)
class Index:
    names: tuple[str, ...]
    profiles: tuple[Profile, ...]
    clusters: tuple[int, ...]
    settings: Settings = DEFAULT

    def weights(self, profile: Profile) -> dict[str, float]:
        """How much the style of `profile` draws on each one, largest first. They sum to 1."""
        scores = self._memory.scores(profile)
        return {self.names[i]: float(scores[i]) for i in np.argsort(-scores, kind="stable")}

    def layout(self) -> PoolMap:
        """Two styles' similarity is the mean cosine of their task keys and instance keys."""
        memory = self._memory
        keys = np.hstack([memory.task.keys, memory.instance.keys]) / np.sqrt(2)
        members = np.equal.outer(self.clusters, self.clusters)
        middles = members @ keys / members.sum(axis=1, keepdims=True)
        points = _flattened(keys + _CLUSTER_PULL * (middles - keys))
        return PoolMap(
            self.names,
            tuple((x, y) for x, y in points.tolist()),
            self.clusters,
            tuple(map(tuple, np.clip(keys @ keys.T, -1, 1).tolist())),
        )

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self.profiles, self.clusters, self.settings)


def pool_index(styles: Mapping[str, Style] | Iterable[Style], base: str) -> Index:
    """The index of those `styles` that are made for `base`. A user's damaged one is left out."""
    names: list[str] = []
    profiles: list[Profile] = []
    adapters: list[Adapter] = []
    listed = styles.values() if isinstance(styles, Mapping) else styles
    for style in sorted(listed, key=lambda style: (not style.shipped, style.name)):
        if base not in style.bases:
            continue
        try:
            profile, adapter = load_profile(style.profile_file), style.adapter(base)
            if adapters and _shapes(adapter) != _shapes(adapters[0]):
                raise ModelError(f"the layers of the style {style.name} do not fit {adapter.base}")
        except InkshiftError:
            if style.shipped:
                raise
            continue
        names.append(style.name)
        profiles.append(profile)
        adapters.append(adapter)
    if not names:
        remedy = "run `inkshift styles rebuild`" if is_backbone(base) else "reinstall Inkshift"
        raise ModelError(f"there is no usable style for the {base} model; {remedy}")
    return Index(tuple(names), tuple(profiles), cluster(distances(adapters)))


def _shapes(adapter: Adapter) -> dict[str, tuple[int, int]]:
    return {name: (len(each.up), each.down.shape[1]) for name, each in adapter.layers.items()}


def _flattened(vectors: Vectors) -> Vectors:
    """Their first two principal components, scaled into [-1, 1]."""
    u, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    points: Vectors = np.pad(u * values, ((0, 0), (0, 1)))[:, :2]
    # An axis has no direction of its own, so the first style is put at its positive end.
    points *= np.where(points[0] < 0, -1, 1)
    return points / max(float(np.abs(points).max()), 1e-6)
