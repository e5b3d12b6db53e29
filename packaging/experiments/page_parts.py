"""Turns the stored records into figures, Markdown tables and plots."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from matplotlib.figure import Figure as Canvas
from run_store import Record

from assistant.evaluation.charts import BLUE, RED, as_svg
from assistant.evaluation.metrics import FEWEST_TEXTS, Figure, Tally, figure_of, figures, resampled
from assistant.evaluation.outcome import in_brief

MEASURES = ("ACC", "CP", "G", "BLEU", "Loss")
CLAIM = ("Lead in G", "The claim", "Lead in BLEU")

Curves = Mapping[str, Mapping[int, Figure]]  # by label, a figure at each x


@dataclass
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    plots: dict[str, bytes] = field(default_factory=dict)  # by file name

    def add(self, *paragraphs: str) -> None:
        self.paragraphs += (
            textwrap.fill(each, 100, break_long_words=False, break_on_hyphens=False)
            for each in paragraphs
        )

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        first, *others = (f"| {' | '.join(map(str, row))} |" for row in (header, *rows))
        self.paragraphs.append("\n".join([first, "|---" * len(header) + "|", *others]))

    def plot(self, name: str, x_label: str, panels: Mapping[str, Curves]) -> None:
        """A panel for each measure, with the intervals as bands."""
        canvas = Canvas(figsize=(max(3.2 * len(panels), 5), 3.2), layout="constrained")
        for place, (measure, curves) in enumerate(panels.items(), start=1):
            axes = canvas.add_subplot(1, len(panels), place, xlabel=x_label, title=measure)
            for (label, curve), colour in zip(curves.items(), (BLUE, RED), strict=False):
                xs, found = list(curve), list(curve.values())
                axes.plot(xs, [each.value for each in found], "o-", color=colour, label=label)
                lows, highs = [each.low for each in found], [each.high for each in found]
                axes.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)
            axes.set_xticks(sorted({x for curve in curves.values() for x in curve}))
        self.plots[f"{name}.svg"] = as_svg(canvas)
        self.add(f"![{', '.join(panels)} by {x_label.lower()}](plots/{name}.svg)")


def pooled(runs: Sequence[Record], part: str = "tally") -> Tally:
    """The texts of all the samples, as one corpus."""
    return {name: [each for run in runs for each in run[part][name]] for name in runs[0][part]}


def measures(runs: Sequence[Record], part: str = "tally") -> list[str]:
    """A cell for each of `MEASURES`."""
    found = figures(pooled(runs, part))
    acc, cp, bleu = (f"{found[name].value:.1f}" for name in ("acc", "cp", "bleu"))
    loss = f"{fmean(run['loss'] for run in runs):.3f}" if part == "tally" else ""
    return [acc, cp, in_brief("g", found["g"]), bleu, loss]


def claim(runs: Sequence[Record], others: Sequence[Record]) -> list[str]:
    """That `runs` do better in G: a cell for each of `CLAIM`. Copying can win in G, so BLEU
    stands beside it."""
    tally = pooled(runs)
    gains = differences(tally, pooled(others))
    found = verdict(gains["g"]) if len(tally["acc"]) >= FEWEST_TEXTS else "too few texts"
    in_g, in_bleu = (in_brief(name, gains[name]) for name in ("g", "bleu"))
    return [in_g, found, in_bleu]


def verdict(gain: Figure) -> str:
    if gain.low > 0:
        return "holds"
    return "does not hold: the reverse" if gain.high < 0 else "not shown"


def differences(tally: Tally, other: Tally) -> dict[str, Figure]:
    """The first less the second, which is of the same texts and is resampled along with it."""
    theirs = resampled(other)
    return {name: figure_of(values - theirs[name]) for name, values in resampled(tally).items()}
