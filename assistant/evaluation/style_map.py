"""Places texts on a plane by their style, after TWIST's Figure 5."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.rewriting.scores.formality import Formality
from assistant.styles.pool import styles
from assistant.styles.profile import load_profile


def style_points(texts: Sequence[str], formality: Formality) -> NDArray[np.float64]:
    """The first two principal components of their scores in the shipped styles, and of their
    counts of words, sentences and marks. Nothing tells it which texts are references."""
    heads = [load_profile(style.profile_file).head for style in styles().values() if style.shipped]
    rows = []
    for text in texts:
        features = formality.features(text)
        counts = [len(re.findall(each, text)) for each in (r"\w+", r"[.?!]\s+\w", r"[^\w\s]")]
        rows.append([formality(text), *(head(features) for head in heads), *np.log1p(counts)])
    table = np.array(rows)
    table = (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-6)
    _, _, axes = np.linalg.svd(table, full_matrices=False)
    # An axis has no direction of its own, so formality is made to grow along it.
    return np.asarray(table @ (axes[:2].T * np.where(axes[:2, 0] < 0, -1, 1)))
