"""The report's pictures, as SVG. They hold no text of the user's."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from numpy.typing import NDArray

from assistant.evaluation.outcome import LABELS, SCORES, Example

# Okabe and Ito's, which stay apart for the colour-blind.
RED, BLUE, GOLD = "#d55e00", "#0072b2", "#e6b400"
_BINS = 20


def histograms(examples: Sequence[Example]) -> bytes:
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    for axes, name in zip(figure.subplots(2, 2).flat, SCORES, strict=True):
        edges = np.linspace(-1 if name in ("formality", "style") else 0, 1, _BINS + 1).tolist()
        outputs = [getattr(example.output, name) for example in examples]
        copies = [getattr(example.copy, name) for example in examples]
        axes.hist(outputs, edges, color=BLUE, alpha=0.75, label="Rewrites")
        axes.hist(copies, edges, color=RED, histtype="step", linewidth=1.6, label="Copied sources")
        axes.set(title=LABELS[name], ylabel="Texts")
        axes.locator_params(axis="x", nbins=5)
        axes.locator_params(axis="y", integer=True, nbins=4)
    return as_svg(figure)


def scatter(points: NDArray[np.float64]) -> bytes:
    """`points` are those of the sources, the references and the rewrites, a third each."""
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    kinds = (("Sources", RED, "o"), ("References", GOLD, "s"), ("Rewrites", BLUE, "^"))
    for group, (label, colour, marker) in zip(np.split(points, 3), kinds, strict=True):
        x, y = group.T
        axes.scatter(x, y, s=26, color=colour, marker=marker, alpha=0.6, linewidths=0, label=label)
        axes.scatter(x.mean(), y.mean(), s=190, color=colour, marker=marker, ec="black", zorder=3)
    axes.set(xlabel="First component of style", ylabel="Second component", xticks=[], yticks=[])
    return as_svg(figure)


def as_svg(figure: Figure) -> bytes:
    """Adds a legend from the first axes, and draws. The same figure gives the same bytes."""
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels), frameon=False)
    file = BytesIO()
    with rc_context({"svg.hashsalt": "inkshift"}):
        FigureCanvasSVG(figure).print_figure(file, format="svg", metadata={"Date": None})
    return file.getvalue()
