"""Draw the dev losses that train_formal.py printed for `best`, against the pairs seen."""

import numpy as np
from matplotlib.figure import Figure
from real_corpus import TARGETS

from assistant.evaluation.charts import BLUE, as_svg

PLOT = TARGETS.parents[1] / "docs" / "contributing" / "plots" / "dev_loss.svg"


def main() -> None:
    pairs, losses = np.loadtxt(TARGETS / "dev_loss.csv", delimiter=",", skiprows=1, unpack=True)
    figure = Figure(figsize=(6, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot(pairs, losses, "o-", color=BLUE, label="formal on best")
    axes.set(xlabel="Pairs seen", ylabel="Dev loss, nats a token")
    PLOT.write_bytes(as_svg(figure))


if __name__ == "__main__":
    main()
