"""The page's sections on TWIST. The paper's figures are typed in its order: CP, ACC, G."""

from collections import Counter
from collections.abc import Sequence

from page_parts import CLAIM, MEASURES, Section, claim, differences, measures, pooled
from run_store import Arms, Record

from assistant.evaluation.metrics import figures

_WHOLE = "The whole method"
_TABLES_1_AND_2 = {  # without TWIST, and with it
    "Shakespeare, T5-Large": ((15.9, 62.1, 31.4), (17.8, 80.7, 37.9)),
    "Shakespeare, LLaMA-2-7B": ((20.3, 86.8, 42.0), (22.1, 88.5, 44.2)),
    "Yelp, T5-Large": ((56.7, 52.0, 54.3), (51.8, 70.3, 60.3)),
}
_TABLE_3 = {  # G
    _WHOLE: 44.2,
    "Without retrieval": 42.8,
    "Without the second key": 42.7,
    "Without SVD": 43.8,
    "Input-only queries": "",
    "Sharper retrieval, at a temperature of 0.05": "",
    "Random start": 42.0,
    "At the product's learning rate": "",
}
_TABLE_10 = {4: 31.9, 16: 37.9}  # G by q, at r = 64


def sizes(section: Section, arms: Arms) -> None:
    percents = [int(label.partition("%")[0]) for label in arms if label.endswith("% pool")]
    both = {p: (arms[f"{p}% pool"], other) for p in percents if (other := arms.get(f"{p}% random"))}
    if both:
        _by_size(section, both)
    rows = []
    if without := arms.get("without archaic"):
        size = without[0]["spec"]["pairs"]
        randoms = [other for _, other in both.values() if other[0]["spec"]["pairs"] == size]
        cells = claim(without, randoms[0]) if randoms else [""] * len(CLAIM)
        rows.append([f"Without `archaic`, {size} pairs", *measures(without), *cells])
    if (pool := arms.get("yelp pool")) and (random := arms.get("yelp random")):
        blank = [""] * len(CLAIM)
        rows += [
            ["Yelp, pool", *measures(pool), *claim(pool, random)],
            ["Yelp, random", *measures(random), *blank],
            ["Yelp, copied", *measures(pool, "copy"), *blank],
        ]
        section.add(
            f"Yelp goes from positive to negative, in lower case, at {pool[0]['spec']['pairs']} "
            f"pairs. {_set_up(pool)}"
        )
    if rows:
        section.add("`archaic` is close to Shakespeare, so it is also left out of the pool.")
        section.table(["", *MEASURES, *CLAIM], rows)
    section.add("The paper's Tables 1 and 2 are for whole training sets.")
    section.table(
        ["Its ACC, CP, G", "Fine-tuned", "TWIST"],
        (
            [label, *(f"{acc}, {cp}, {g}" for cp, acc, g in pair)]
            for label, pair in _TABLES_1_AND_2.items()
        ),
    )


def _by_size(section: Section, both: dict[int, tuple[list[Record], list[Record]]]) -> None:
    first = next(iter(both.values()))[0]
    section.add(
        f"Shakespeare. {_set_up(first, one_size=False)} "
        f"At the smallest size, the merge draws most on {_drawn_on(first)}."
    )
    rows = []
    for percent, starts in both.items():
        spec = starts[0][0]["spec"]
        size = f"{percent}%: {spec['pairs']}, {spec['schedule']['steps']}"
        rows += [[size, s[0]["spec"]["start"].title(), *measures(s)] for s in starts]
    rows.append(["", "Copied", *measures(first, "copy")])
    section.table(["Data: pairs, steps", "Start", *MEASURES], rows)
    _beside_copying(section, [start for starts in both.values() for start in starts])
    found = {
        label: {percent: figures(pooled(starts[side])) for percent, starts in both.items()}
        for side, label in enumerate(("Pool start", "Random start"))
    }
    panels = {
        name: {label: {x: f[name.lower()] for x, f in by.items()} for label, by in found.items()}
        for name in ("G", "ACC", "CP")
    }
    section.plot("sizes", "Percent of the training set", panels)
    section.add("The paper claims that the pool's start leads, and by less as the data grows.")
    section.table(["Data", *CLAIM], ([f"{p}%", *claim(*starts)] for p, starts in both.items()))


def _beside_copying(section: Section, arms: Sequence[Sequence[Record]]) -> None:
    gains = [differences(pooled(runs), pooled(runs, "copy")) for runs in arms]
    in_g, in_bleu = (sum(each[name].low > 0 for each in gains) for name in ("g", "bleu"))
    section.add(
        f"Of these {len(arms)} rows, {in_g} are shown to beat copying in G, and {in_bleu} in BLEU. "
        "Our G cannot be ranked against the paper's, whose outputs keep far less of the input."
    )


def ablations(section: Section, arms: Arms) -> None:
    if whole := arms.get(_WHOLE):
        section.add(
            f"Shakespeare, at {whole[0]['spec']['pairs']} pairs, as above. The paper's Table 3, "
            "for LLaMA-2-7B on all the data, claims that the whole method leads each other row. "
            "Its own queries are input-only. Without retrieval, each style weighs 1 / S here and "
            "1 there."
        )
        rows = [
            [
                label,
                *measures(arms[label]),
                *([""] * len(CLAIM) if label == _WHOLE else claim(whole, arms[label])),
                paper,
            ]
            for label, paper in _TABLE_3.items()
            if label in arms
        ]
        section.table(["", *MEASURES, *CLAIM, "The paper's G"], rows)
    section.add(
        "Figure 4 varies q, in the merge and in one adapter alone. `formal` has rank 16 and the "
        "others 8, so q = 16 is the run without SVD. The paper's G, on T5-Large, rises from "
        f"{_TABLE_10[4]} at q = 4 to {_TABLE_10[16]} at 16, and no further. The claim tested is "
        "that our highest q leads our lowest."
    )
    panels, rows = {}, []
    for title, prefix in (("Merged and trained", "q = "), ("formal alone", "formal at q = ")):
        by_q = {int(n.removeprefix(prefix)): r for n, r in arms.items() if n.startswith(prefix)}
        if by_q:
            curve = {q: figures(pooled(runs))["g"] for q, runs in by_q.items()}
            panels[title] = {"G": curve}
            listed = ", ".join(f"{q}: {g.value:.1f}" for q, g in curve.items())
            rows.append([title, listed, *claim(by_q[max(by_q)], by_q[min(by_q)])])
    if panels:
        section.table(["", "G by q", *CLAIM], rows)
        section.plot("ranks", "q", panels)


def _set_up(runs: Sequence[Record], *, one_size: bool = True) -> str:
    texts, plan = len(pooled(runs)["acc"]), runs[0]["spec"]["schedule"]
    steps = f", for {plan['steps']} steps" if one_size else ""
    samples = "one sample" if len(runs) == 1 else f"{len(runs)} samples"
    return (
        f"A row is {samples} and {texts} test texts, at rank "
        f"{plan['rank']} and a rate of {plan['learning_rate']:g}{steps}. "
        f"ACC's classifier is {runs[0]['classifier']:.1f}% right."
    )


def _drawn_on(runs: Sequence[Record]) -> str:
    total: Counter[str] = sum((Counter(run["drawn_on"]) for run in runs), Counter())
    return ", ".join(f"`{name}` ({share / len(runs):.0%})" for name, share in total.most_common(3))
