"""Take away each part of the method, and vary q (TWIST's Table 3 and Figure 4)."""

from dataclasses import replace

from run_store import positive
from tasks import share_of_shakespeare
from twist_runs import DEFAULT, RANKS, STORED_RANK, Run, Runner, twist_parser

VARIANTS = {
    "The whole method": DEFAULT,
    "Without retrieval": replace(DEFAULT, retrieval=False),
    "Without the second key": replace(DEFAULT, task_share=1.0, cluster_share=1.0),
    "Without SVD": replace(DEFAULT, q=STORED_RANK),  # which keeps every stored triplet
    "Input-only queries": replace(DEFAULT, input_only=True),
    "Sharper retrieval, at a temperature of 0.05": replace(DEFAULT, temperature=0.05),
    **{f"q = {q}": replace(DEFAULT, q=q) for q in RANKS},
}


def main() -> None:
    parser = twist_parser(__doc__)
    parser.add_argument("--percent", type=positive, default=2, help="of the training set")
    arguments = parser.parse_args()

    size = share_of_shakespeare(arguments.percent)
    runs = [Run("shakespeare", size, arguments.texts, each) for each in range(arguments.samples)]
    arms = {label: [replace(run, settings=s) for run in runs] for label, s in VARIANTS.items()}
    arms["Random start"] = [replace(run, start="random") for run in runs]
    arms["At the product's learning rate"] = [replace(run, rate=None) for run in runs]
    for q in RANKS:
        alone = Run("formal", 0, arguments.texts, start="own", settings=replace(DEFAULT, q=q))
        arms[f"formal at q = {q}"] = [alone]
    Runner(arguments).run_all("ablations", arms)


if __name__ == "__main__":
    main()
