"""A linear head that tells a style's texts from the texts they were rewritten from."""

from dataclasses import dataclass

import numpy as np

from assistant.styles.adapter import Matrix


@dataclass(frozen=True, eq=False)
class Head:
    weights: Matrix
    bias: float

    def __call__(self, features: Matrix) -> float:
        return float(np.tanh(self.weights @ features + self.bias))


def fit_head(sources: Matrix, targets: Matrix) -> Head:
    rows = np.vstack([targets, sources]).astype(np.float64)
    centre = rows.mean(axis=0)
    scatter = (rows - centre).T @ (rows - centre) / len(rows)
    weights = np.linalg.solve(scatter + 0.1 * np.eye(len(centre)), (targets - sources).mean(0) / 2)
    return Head(weights.astype(np.float32), float(-weights @ centre))
