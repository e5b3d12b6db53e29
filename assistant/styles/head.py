"""A linear head that tells a style's texts from the texts they were rewritten from.

It is a regularised Fisher discriminant on pairs. The two texts of a pair share their topic and,
roughly, their length. So half their difference is style, and their midpoint is what to ignore.
"""

from dataclasses import dataclass

import numpy as np

from assistant.models.adapter import Matrix

_TOPIC_PENALTY = 0.5  # the cost of varying with the topic, beside that of varying between changes
_RIDGE, _RIDGE_OF_ONE_PAIR = 0.03, 0.7  # the second part is divided by the number of pairs
_TYPICAL = 0.65  # a typical example before tanh, which leaves room to tell better from good


@dataclass(frozen=True, eq=False)
class Head:
    weights: Matrix
    bias: float

    def __call__(self, features: Matrix) -> float:
        return float(np.tanh(self.weights @ features + self.bias))


def fit_head(sources: Matrix, targets: Matrix) -> Head:
    """Row i of each holds the features of pair i."""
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
