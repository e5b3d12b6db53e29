"""The papers' measures of a set of rewrites, and their bootstrap intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU, CHRF

from assistant.text.examples.case import Case

RESAMPLES = 1000
FEWEST_TEXTS = 30  # With fewer, a bootstrap interval is too narrow.
_BOUNDS = (2.5, 97.5)  # percentiles

# Effective order matters only where no text has four tokens, and a copy would then score 0.
_BLEU = BLEU(force=True, effective_order=True)
_CORPUS_LEVEL: Mapping[str, Any] = {"cp": _BLEU, "bleu": _BLEU, "chrf": CHRF()}

# By measure, an entry for each text: its n-gram counts for those above, and else its score.
Tally = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Figure:
    value: float
    low: float  # of the 95% interval
    high: float


def tally_of(cases: Sequence[Case], outputs: Sequence[str], in_style: Sequence[bool]) -> Tally:
    """What ACC, CP, G, BLEU and chrF are computed from. Lists of scores may be added to it."""
    references = list(zip_longest(*(case.references for case in cases)))
    against = {"cp": [[case.source for case in cases]], "bleu": references, "chrf": references}
    # sacrebleu's own resampling uses these counts, but cannot resample ACC along with them.
    counts = {
        name: metric._extract_corpus_statistics(outputs, against[name])
        for name, metric in _CORPUS_LEVEL.items()
    }
    return {"acc": [100 * verdict for verdict in in_style], **counts}


def figures(tally: Tally) -> dict[str, Figure]:
    return {name: figure_of(values) for name, values in resampled(tally).items()}


def resampled(tally: Tally) -> dict[str, NDArray[np.float64]]:
    """Each measure of the texts as they are, and then of each resample."""
    arrays = {name: np.array(values, dtype=np.float64) for name, values in tally.items()}
    count, random = len(next(iter(tally.values()))), np.random.default_rng(0)
    rows = [_measured(arrays, np.ones(count))]
    for _ in range(RESAMPLES):
        times = np.bincount(random.integers(count, size=count), minlength=count)
        rows.append(_measured(arrays, times))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def _measured(arrays: Mapping[str, NDArray[np.float64]], times: NDArray[Any]) -> dict[str, float]:
    found = {}
    for name, values in arrays.items():
        if metric := _CORPUS_LEVEL.get(name):
            # A perfect BLEU comes out a rounding error above 100.
            found[name] = min(
                metric._compute_score_from_stats((times @ values).tolist()).score, 100
            )
        else:
            found[name] = float(times @ values) / len(times)
        if name == "cp":
            found["g"] = math.sqrt(found["acc"] * found["cp"])
    return found


def figure_of(values: NDArray[np.float64]) -> Figure:
    low, high = np.percentile(values[1:], _BOUNDS)
    return Figure(float(values[0]), float(low), float(high))
