"""Which settings the dev losses choose, and the page's sections on that."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from page_parts import Section
from run_store import Arms, Record

from assistant.styles.twist.settings import DEFAULT

_METHOD = (
    "λ (`task_share`), the temperature and q are searched in turn, from 0.6, 0.15 and 8. Values "
    "within two standard errors of the lowest loss count as tied, and the one nearest the start "
    "is taken. A shipped style is left out of the pool while it is learned; `like-academic` "
    "leaves `academic` in, and uses pairs that it has not seen."
)


def chosen(arms: Arms, first: str) -> str:
    """Of the arms within two standard errors of the lowest loss, the nearest to `first`."""
    labels, lowest = list(arms), arms[_lowest(arms)]
    gaps = {label: _excess(runs, lowest) for label, runs in arms.items()}
    tied = [label for label, (gap, error) in gaps.items() if gap <= 2 * error]
    return min(tied, key=lambda label: abs(labels.index(label) - labels.index(first)))


def setting(section: Section, arms: Arms) -> None:
    best = _lowest(arms)
    field, spec = best.partition(" ")[0], arms[best][0]["spec"]
    tasks = list(dict.fromkeys(run["spec"]["task"] for run in arms[best]))
    if field == "task_share":
        section.add(
            f"{_METHOD} The loss is the mean of {len(arms[best])} runs on {', '.join(tasks)}: "
            f"up to {spec['texts']} dev pairs, after training on {spec['pairs']}."
        )
    gaps = (
        "" if label == best else "{:.3f} ± {:.3f}".format(*_excess(runs, arms[best]))
        for label, runs in arms.items()
    )
    section.table(
        [f"`{field}` (default {getattr(DEFAULT, field)})", *(each.split()[-1] for each in arms)],
        [["Loss", *(f"{_loss(runs):.3f}" for runs in arms.values())], ["Above the lowest", *gaps]],
    )


def rates(section: Section, arms: Arms) -> None:
    first = next(iter(arms.values()))
    spec = first[0]["spec"]
    section.add(
        f"The loss on {spec['texts']} of Shakespeare's dev pairs after training on "
        f"{spec['pairs']}, once at each rate. The searches above use the product's rate."
    )
    section.table(
        ["Start", *(f"{run['spec']['schedule']['learning_rate']:g}" for run in first)],
        ([start.title(), *(f"{run['loss']:.3f}" for run in runs)] for start, runs in arms.items()),
    )


def _lowest(arms: Arms) -> str:
    return min(arms, key=lambda label: _loss(arms[label]))


def _loss(runs: Sequence[Record]) -> float:
    return fmean(run["loss"] for run in runs)


def _excess(runs: Sequence[Record], others: Sequence[Record]) -> tuple[float, float]:
    """In loss, and its standard error. Two runs at one place share their task, sample and pairs."""
    gaps = [run["loss"] - other["loss"] for run, other in zip(runs, others, strict=True)]
    return fmean(gaps), stdev(gaps) / math.sqrt(len(gaps)) if len(gaps) > 1 else 0
