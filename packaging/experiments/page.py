"""Write the finished experiments as one page of tables and plots. It loads no model or data."""

from collections.abc import Callable
from pathlib import Path

import page_formalstyler
import page_search
import page_twist
from page_parts import Section
from run_store import Arms, RunStore, parser_for

SECTIONS: dict[str, tuple[str, Callable[[Section, Arms], None]]] = {
    "sizes": ("The pool's start against a random one", page_twist.sizes),
    "ablations": ("Ablations, and q", page_twist.ablations),
    "search-task_share": ("Choosing λ", page_search.setting),
    "search-temperature": ("Choosing the temperature", page_search.setting),
    "search-q": ("Choosing q", page_search.setting),
    "search-rate": ("Choosing the learning rate", page_search.rates),
    "backbones": ("Formality and preservation by backbone", page_formalstyler.backbones),
    "candidates": ("Time by the number of candidates", page_formalstyler.candidates),
}
INTRODUCTION = """\
# The papers' experiments

The experiments of TWIST (Jin et al., 2024) and FormalStyler (de Rivero et al., 2021), repeated at a
small scale with the fact checks off. [Evaluation](../reference/evaluation.md) defines the measures,
and [recipes](development.md#the-papers-experiments) make this page. Loss is in nats a token of the
references. Copying may have the highest G, so read G beside ACC and BLEU.

Brackets hold 95% bootstrap intervals over the test texts, which understate how far other training
pairs would move a figure. A claim **holds** if the interval of the paired difference in G is above
zero, with no allowance for the number of comparisons.

| | TWIST | Here |
|---|---|---|
| Base | T5-Large, LLaMA-2-7B | `quick`; greedy, at 8 bits |
| Pool | Yelp, GYAFC, Shakespeare and six game roles, at r = 64 | The shipped styles, at rank 8 or 16, with [other retrieval](methods.md#where-it-departs-from-the-paper) |
| Training | 50 epochs at 2e-2 on T5; 3 at 2e-4 on LLaMA | One or two epochs, at [a tuned rate](#choosing-the-learning-rate) |
| Shakespeare | 2,322 pairs to train on, 291 to test on | A random split of those sizes. Each sample is tested on its own part |
| ACC's classifier | Trained on the training set; 83.5% right on Shakespeare, 96.7% on Yelp | Cross-fitted on all splits |
| Settings | No λ or temperature; q = 16 | Chosen on dev pairs, below |
| GYAFC, Genshin | Used | Not run: one needs an agreement, and the other is unpublished |"""  # noqa: E501


def sections(stored: RunStore) -> list[Section]:
    written = []
    for experiment, (title, write) in SECTIONS.items():
        section, (arms, unfinished) = Section(title), stored.arms(experiment)
        if arms:
            write(section, arms)
        if unfinished or not arms:
            section.add(f"Not run: {'; '.join(unfinished)}." if arms else "Not run.")
        written.append(section)
    return written


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("docs/contributing/experiments.md"),
        help="plots/ goes beside it",
    )
    arguments = parser.parse_args()

    stored = RunStore(arguments.work)
    if not any(stored.arms(experiment)[0] for experiment in SECTIONS):
        parser.error(f"{arguments.work} holds no finished runs")
    parts, plots = [INTRODUCTION], arguments.output.parent / "plots"
    plots.mkdir(parents=True, exist_ok=True)
    for section in sections(stored):
        parts += [f"## {section.title}", *section.paragraphs]
        for name, picture in section.plots.items():
            (plots / name).write_bytes(picture)
    arguments.output.write_text("\n\n".join(parts) + "\n", "utf-8")


if __name__ == "__main__":
    main()
