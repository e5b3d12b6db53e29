"""A style's profile: the head that scores it, and the mean features that retrieve it. No text."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from assistant.errors import InputError, ModelError
from assistant.models.adapter import Matrix
from assistant.saving import save_atomically
from assistant.text.examples.pair import Pair

FORMAT_VERSION = 1  # A change to the shared encoder or the surface features needs a new one.
WIDTH = 393  # the length of `Formality.features`
_MAX_GROUPS = 30
_MIN_GROUP = 5  # pairs; one sentence's own embedding would give much of its wording away
_TOPIC_PENALTY = 0.5  # the cost of varying with the topic, beside that of varying between changes
_RIDGE, _RIDGE_OF_ONE_PAIR = 0.03, 0.7  # the second part is divided by the number of pairs
_TYPICAL = 0.65  # a typical example before tanh, which leaves room to tell better from good

Features = Callable[[str], Matrix]


@dataclass(frozen=True, eq=False)
class Head:
    """Tells a style's texts from the texts that they were rewritten from."""

    weights: Matrix
    bias: float

    def __call__(self, features: Matrix) -> float:
        return float(np.tanh(self.weights @ features + self.bias))


def fit_head(sources: Matrix, targets: Matrix) -> Head:
    """A regularised Fisher discriminant. Row i of each holds the features of pair i.

    The two texts of a pair share their topic and, roughly, their length. So half their difference
    is style, and their midpoint is what to ignore.
    """
    count, width = sources.shape
    changes = (targets.astype(np.float64) - sources) / 2
    style, centre = changes.mean(axis=0), (sources + changes).mean(axis=0)
    topics, noise = sources + changes - centre, changes - style
    scatter = (_TOPIC_PENALTY * topics.T @ topics + noise.T @ noise) / count
    ridge = _RIDGE + _RIDGE_OF_ONE_PAIR / count
    weights = np.linalg.solve(scatter + ridge * np.eye(width), style)
    # The least-squares scale, which is small where the pairs agree on little.
    spread = np.mean((topics @ weights) ** 2 + (changes @ weights) ** 2)
    weights *= _TYPICAL * (style @ weights) / spread if spread else 0
    return Head(weights.astype(np.float32), float(-weights @ centre))


@dataclass(frozen=True, eq=False)
class Profile:
    """Row i of `sources` and `targets` is the mean of the features of `counts[i]` pairs."""

    head: Head
    sources: Matrix
    targets: Matrix
    counts: Matrix


def build_profile(pairs: Sequence[Pair], features: Features) -> Profile:
    """The pairs are as the user wrote them, not masked for training."""
    if not pairs:
        raise InputError("a style needs at least one pair of texts")
    sources = np.array([features(pair.source) for pair in pairs], dtype=np.float32)
    targets = np.array([features(pair.target) for pair in pairs], dtype=np.float32)
    count = min(max(len(pairs) // _MIN_GROUP, 1), _MAX_GROUPS)
    # Dealt in turn, since files of pairs are often sorted by topic.
    groups = [np.arange(first, len(pairs), count) for first in range(count)]
    return Profile(
        fit_head(sources, targets),
        np.array([sources[group].mean(axis=0) for group in groups]),
        np.array([targets[group].mean(axis=0) for group in groups]),
        np.array([len(group) for group in groups], dtype=np.float32),
    )


def save_profile(profile: Profile, path: Path) -> None:
    tensors: dict[str, NDArray[np.generic]] = {
        "weights": profile.head.weights,
        "bias": np.array([profile.head.bias], dtype=np.float32),
        "sources": profile.sources.astype(np.float16),
        "targets": profile.targets.astype(np.float16),
        "counts": profile.counts,
    }
    card = {"format": FORMAT_VERSION}
    save_atomically(path, save(tensors, metadata={"inkshift": json.dumps(card)}))


def load_profile(path: Path) -> Profile:
    try:
        with safe_open(path, framework="numpy") as file:
            if json.loads((file.metadata() or {})["inkshift"])["format"] > FORMAT_VERSION:
                raise ModelError(f"{path} was made by a newer Inkshift; update to use it")

            def read(key: str, *shape: int) -> Matrix:
                values = np.asarray(file.get_tensor(key), dtype=np.float32)
                if values.shape != shape or not np.isfinite(values).all():
                    raise ValueError(f"its tensor {key!r} is not {shape} finite numbers")
                return values

            groups = file.get_tensor("counts").size
            counts = read("counts", groups)
            if not 1 <= groups <= _MAX_GROUPS or counts.min() < 1:
                raise ValueError(f"it must have 1 to {_MAX_GROUPS} groups of pairs, none empty")
            head = Head(read("weights", WIDTH), float(read("bias", 1)[0]))
            sources, targets = read("sources", groups, WIDTH), read("targets", groups, WIDTH)
            return Profile(head, sources, targets, counts)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"the profile {path} is missing or damaged: {error}") from error
