"""The page's sections on FormalStyler."""

from statistics import linear_regression

from page_parts import Section, differences, verdict
from run_store import Arms

from assistant.evaluation.metrics import Figure, Tally, figures

_TABLE_2 = {1: 18.55, 2: 19.91, 4: 21.39, 6: 23.44, 8: 25.91}  # seconds for one input
_TABLE_4 = {"137M": (0.6218, 0.7796), "345M": (0.6677, 0.8051), "774M": (0.7312, 0.8468)}
_SCORES = ("Formality", "Preservation by inner product", "By entailment")
_SIZES = {
    "openai-community/gpt2": "124M",
    "google/flan-t5-base": "248M",
    "quick": "362M",
    "medium": "1.7B",
}


def backbones(section: Section, arms: Arms) -> None:
    (first,) = next(iter(arms.values()))
    section.add(
        f"`formal` on {first['spec']['texts']} texts, taking the best of "
        f"{first['spec']['candidates']} candidates. The paper fully fine-tunes GPT-2 on GYAFC, and "
        "scores with the Universal Sentence Encoder. Here the inner product is MiniLM's, and the "
        "bases, of several families, have LoRA adapters that saw unequal numbers of pairs. So "
        "compare the order of the rows, not their figures."
    )
    rows = [[f"`{b}`", _SIZES.get(b, ""), *_cells(run["tally"])] for b, (run,) in arms.items()]
    rows.append(["Copied", "", *_cells(first["copy"])])
    rows += [["The paper's GPT-2", n, f"{f:.2f}", f"{p:.2f}", ""] for n, (f, p) in _TABLE_4.items()]
    section.table(["Base", "Parameters", *_SCORES], rows)
    if len(arms) > 1:
        smallest, *_, largest = arms
        gains = differences(arms[largest][0]["tally"], first["tally"]).values()
        section.add("The paper claims that formality and preservation rise with size.")
        section.table(
            [f"`{largest}` over `{smallest}`", *_SCORES],
            [["Lead", *map(_cell, gains)], ["The claim", *map(verdict, gains)]],
        )


def candidates(section: Section, arms: Arms) -> None:
    found = {int(count): figures(run["tally"]) for count, (run,) in arms.items()}
    spec = next(iter(arms.values()))[0]["spec"]
    section.add(
        f"Mean seconds to write and score the candidates for one text, over {spec['texts']} "
        f"texts, on `{spec['base']}` with {spec['where']}. The paper ran GPT-2 774M on a V100."
    )
    section.table(
        ["Candidates", "Seconds", "The paper's", "Overall score of the best"],
        (
            [n, f"{f['seconds'].value:.2f}", _TABLE_2.get(n, ""), f"{f['overall'].value:.3f}"]
            for n, f in found.items()
        ),
    )
    seconds = {count: each["seconds"] for count, each in found.items()}
    section.plot("candidates", "Candidates", {"Seconds": {spec["base"]: seconds}})
    if len(seconds) > 2:
        slope, start = linear_regression(list(seconds), [each.value for each in seconds.values()])
        miss = max(abs(start + slope * count - each.value) for count, each in seconds.items())
        section.add(
            "The paper claims a straight line, of 17.6 s and 1.01 s a candidate. Ours is "
            f"{start:.2f} s and {slope:.2f} s a candidate, and misses no row by over {miss:.2f} s."
        )


def _cells(tally: Tally) -> list[str]:
    return list(map(_cell, figures(tally).values()))


def _cell(figure: Figure) -> str:
    return f"{figure.value:z.2f} ({figure.low:z.2f} to {figure.high:z.2f})"
