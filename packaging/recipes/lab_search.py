"""The page's sections on the settings that were chosen on dev pairs."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from lab_book import Arms, Record
from lab_tables import Section

from assistant.twist.settings import DEFAULT


def setting(section: Section, arms: Arms) -> None:
    best = min(arms, key=lambda label: _loss(arms[label]))
    field, spec = best.partition(" ")[0], arms[best][0]["spec"]
    tasks = list(dict.fromkeys(run["spec"]["task"] for run in arms[best]))
    others = (name for name in ("task_share", "temperature", "q") if name != field)
    section.add(
        f"The loss on {spec['texts']} dev pairs after training on {spec['pairs']}, over "
        f"{len(arms[best])} runs a row, with "
        f"{' and '.join(f'`{name}` at ' + str(spec['settings'][name]) for name in others)}. "
        f"The lowest is at `{best}`, and the product's default is {getattr(DEFAULT, field)}."
    )
    section.table(
        ["", *tasks, "Mean", "Above the lowest ± its standard error"],
        (
            [
                f"`{label}`",
                *(f"{_loss([r for r in runs if r['spec']['task'] == t]):.3f}" for t in tasks),
                f"{_loss(runs):.3f}",
                "" if label == best else _excess(runs, arms[best]),
            ]
            for label, runs in arms.items()
        ),
    )


def rates(section: Section, arms: Arms) -> None:
    first = next(iter(arms.values()))
    spec = first[0]["spec"]
    section.add(
        f"The loss on {spec['texts']} of Shakespeare's dev pairs after training on "
        f"{spec['pairs']}, once at each rate. A random start is given its best rate at every "
        "size, and the pool's keeps the product's."
    )
    section.table(
        ["Start", *(f"{run['spec']['schedule']['learning_rate']:g}" for run in first)],
        ([start.title(), *(f"{run['loss']:.3f}" for run in runs)] for start, runs in arms.items()),
    )


def _loss(runs: Sequence[Record]) -> float:
    return fmean(run["loss"] for run in runs)


def _excess(runs: Sequence[Record], lowest: Sequence[Record]) -> str:
    """Run by run, since a pair of them shares its task, sample and dev pairs."""
    gaps = [run["loss"] - other["loss"] for run, other in zip(runs, lowest, strict=True)]
    error = f" ± {stdev(gaps) / math.sqrt(len(gaps)):.3f}" if len(gaps) > 1 else ""
    return f"{fmean(gaps):.3f}{error}"
