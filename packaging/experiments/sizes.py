"""The pool's start against a random one, by the amount of data (TWIST's Figure 2).

At one size, it is also run without `archaic` in the pool, and once on Yelp.
"""

from dataclasses import replace

from run_store import positive
from tasks import share_of_shakespeare
from twist_runs import STARTS, Run, Runner, twist_parser

_MOST_TEXTS = 100


def main() -> None:
    parser = twist_parser(__doc__)
    parser.add_argument(
        "--percents", type=positive, nargs="+", default=[1, 2, 5, 10], help="of the training set"
    )
    parser.add_argument("--percent", type=positive, default=2, help="the one size")
    arguments = parser.parse_args()

    def runs(percent: int, start: str, without: str = "") -> list[Run]:
        run = Run("shakespeare", share_of_shakespeare(percent), arguments.texts)
        return [
            replace(run, sample=sample, start=start, without=without)
            for sample in range(arguments.samples)
        ]

    percents = sorted({*arguments.percents, arguments.percent})
    arms = {f"{percent}% {start}": runs(percent, start) for percent in percents for start in STARTS}
    arms["without archaic"] = runs(arguments.percent, "pool", "archaic")
    texts = min(arguments.samples * arguments.texts, _MOST_TEXTS)
    for start in STARTS:
        run = Run("yelp", share_of_shakespeare(arguments.percent), texts, start=start)
        arms[f"yelp {start}"] = [run]
    Runner(arguments).run_all("sizes", arms)


if __name__ == "__main__":
    main()
