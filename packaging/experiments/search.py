"""Choose λ, the temperature and the merge's q, in turn, by the dev loss after training.

Each start is then tried at several learning rates, so that both are tuned alike.
A shipped style is a new one here: it is left out of the pool. One task stands for a user whose
style the pool already has. No pairs that another experiment tests on are used.
"""

from dataclasses import replace
from typing import Any

from page_search import chosen
from run_store import positive
from tasks import share_of_shakespeare
from twist_runs import RANKS, STARTS, Run, Runner, twist_parser
from variants import Variant

FIRST = Variant(task_share=0.6, temperature=0.15, q=8)  # where the search starts
VALUES: dict[str, tuple[Any, ...]] = {
    "task_share": (0.0, 0.3, 0.6, 1.0),
    "temperature": (0.05, 0.15, 0.5, 1.5),
    "q": RANKS,
}
TASKS = ("shakespeare", "concise", "diplomatic", "like-academic")
RATES = (4e-4, 1e-3, 2.5e-3, 6e-3)


def main() -> None:
    parser = twist_parser(__doc__, texts=40)
    parser.add_argument("--tasks", nargs="+", default=TASKS, help="to average")
    parser.add_argument(
        "--pairs", type=positive, default=share_of_shakespeare(1), help="to train on"
    )
    arguments = parser.parse_args()

    runner, best = Runner(arguments), FIRST
    runs = [
        Run(task, arguments.pairs, arguments.texts, sample, "dev", rate=None)
        for task in arguments.tasks
        for sample in range(arguments.samples)
    ]
    for field, values in VALUES.items():
        tried = {f"{field} = {value}": replace(best, **{field: value}) for value in values}
        arms = {label: [replace(run, settings=s) for run in runs] for label, s in tried.items()}
        if found := runner.run_all(f"search-{field}", arms):
            label = chosen(found, f"{field} = {getattr(best, field)}")
            best = tried[label]
            print(f"Chosen: {label}", flush=True)
    run = Run("shakespeare", share_of_shakespeare(2), arguments.texts, split="dev", settings=best)
    arms = {start: [replace(run, start=start, rate=rate) for rate in RATES] for start in STARTS}
    runner.run_all("search-rate", arms)


if __name__ == "__main__":
    main()
