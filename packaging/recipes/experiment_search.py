"""Choose λ, the temperature and the merge's q, in turn, by the dev loss after training.

Each start is then tried at several learning rates, so that the random one is a fair rival.
A shipped style is a new one here: it is left out of the pool. No test split is used.
"""

from dataclasses import replace
from statistics import fmean
from typing import Any

from lab import RANKS, STARTS, Lab, Run, lab_parser
from lab_book import positive
from lab_tasks import share_of_shakespeare

from assistant.twist.settings import DEFAULT

VALUES: dict[str, tuple[Any, ...]] = {
    "task_share": (0.0, 0.3, 0.6, 1.0),
    "temperature": (0.05, 0.15, 0.5),
    "q": RANKS,
}
RATES = (1e-3, 2.5e-3, 6e-3, 1.5e-2)


def main() -> None:
    parser = lab_parser(__doc__)
    parser.add_argument(
        "--tasks", nargs="+", default=["shakespeare", "concise", "diplomatic"], help="to average"
    )
    parser.add_argument(
        "--pairs", type=positive, default=share_of_shakespeare(1), help="to train on"
    )
    arguments = parser.parse_args()

    lab, best = Lab(arguments), DEFAULT
    runs = [
        Run(task, arguments.pairs, arguments.texts, sample, "dev")
        for task in arguments.tasks
        for sample in range(arguments.samples)
    ]
    for field, values in VALUES.items():
        tried = {f"{field} = {value}": replace(best, **{field: value}) for value in values}
        arms = {label: [replace(run, settings=s) for run in runs] for label, s in tried.items()}
        if found := lab.conduct(f"search-{field}", arms):
            losses = {label: fmean(run["loss"] for run in each) for label, each in found.items()}
            chosen = min(losses, key=losses.__getitem__)
            best = tried[chosen]
            print(*(f"{label}: {loss:.4f}" for label, loss in losses.items()), sep="\n")
            print(f"Best: {chosen}", flush=True)
    run = Run("shakespeare", share_of_shakespeare(2), arguments.texts, split="dev", settings=best)
    arms = {start: [replace(run, start=start, rate=rate) for rate in RATES] for start in STARTS}
    lab.conduct("search-rate", arms)


if __name__ == "__main__":
    main()
