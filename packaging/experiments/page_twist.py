"""The page's sections on TWIST. The paper's figures are typed in its order: CP, ACC, G."""

from collections import Counter
from collections.abc import Sequence

from page_parts import CLAIM, MEASURES, Section, claim, differences, lead, measures, pooled
from run_store import Arms, Record

from assistant.evaluation.metrics import figures

_WHOLE = "The whole method"
_TABLES_1_AND_2 = {
    "Shakespeare, T5-Large, fine-tuned": (15.9, 62.1, 31.4),
    "Shakespeare, T5-Large, TWIST": (17.8, 80.7, 37.9),
    "Shakespeare, LLaMA-2-7B, QLoRA": (20.3, 86.8, 42.0),
    "Shakespeare, LLaMA-2-7B, TWIST": (22.1, 88.5, 44.2),
    "Yelp, T5-Large, fine-tuned": (56.7, 52.0, 54.3),
    "Yelp, T5-Large, TWIST": (51.8, 70.3, 60.3),
}
_TABLE_3 = {
    _WHOLE: (22.1, 88.5, 44.2),
    "Without retrieval": (21.7, 84.5, 42.8),
    "Without the second key": (21.5, 84.7, 42.7),
    "Without SVD": (23.1, 83.1, 43.8),
    "Input-only queries": None,
    "Sharper retrieval, at a temperature of 0.05": None,
    "Random start": (20.3, 86.8, 42.0),
    "At the product's learning rate": None,
}
_TABLE_10 = {4: 31.9, 8: 35.3, 16: 37.9, 32: 37.0, 64: 37.5}  # G by q, at r = 64


def sizes(section: Section, arms: Arms) -> None:
    percents = [int(label.partition("%")[0]) for label in arms if label.endswith("% pool")]
    both = {p: (arms[f"{p}% pool"], other) for p in percents if (other := arms.get(f"{p}% random"))}
    if both:
        _by_size(section, both)
    if without := arms.get("without archaic"):
        size = without[0]["spec"]["pairs"]
        section.add(
            f"`archaic` is close to Shakespeare. Here it is left out, at {size} pairs, and the "
            f"merge draws most on {_drawn_on(without)}. The claim is again a lead over a random "
            "start."
        )
        randoms = [other for _, other in both.values() if other[0]["spec"]["pairs"] == size]
        cells = claim(without, randoms[0]) if randoms else [""] * len(CLAIM)
        section.table([*MEASURES, *CLAIM], [[*measures(without), *cells]])
    if (pool := arms.get("yelp pool")) and (random := arms.get("yelp random")):
        section.add(
            f"Yelp, from positive to negative, at {pool[0]['spec']['pairs']} pairs. Both sides "
            "are put in lower case and spaced alike. A meaning that is kept is a failure here. "
            f"{_set_up(pool)} The paper's was right 96.7% of the time."
        )
        blank = [""] * len(CLAIM)
        rows = [
            ["Pool", *measures(pool), *claim(pool, random)],
            ["Random", *measures(random), *blank],
            ["Copy the input", *measures(pool, "copy"), *blank],
        ]
        section.table(["Start", *MEASURES, *CLAIM], rows)
    section.add(
        "The paper gives Figure 2 only as a plot. Its Tables 1 and 2 are for the whole training "
        "sets, which for Yelp is 440,000 sentences."
    )
    section.table(
        ["In the paper", "ACC", "CP", "G"],
        ([label, acc, cp, g] for label, (cp, acc, g) in _TABLES_1_AND_2.items()),
    )


def _by_size(section: Section, both: dict[int, tuple[list[Record], list[Record]]]) -> None:
    first = next(iter(both.values()))[0]
    section.add(
        f"Shakespeare. {_set_up(first, one_size=False)} The paper's was right 83.5% of the time. "
        f"At the smallest size, the merge draws most on {_drawn_on(first)}."
    )
    rows = []
    for percent, starts in both.items():
        spec = starts[0][0]["spec"]
        size = [f"{percent}%", spec["pairs"], spec["schedule"]["steps"]]
        rows += [[*size, s[0]["spec"]["start"].title(), *measures(s)] for s in starts]
    rows.append(["", "", "", "Copy the input", *measures(first, "copy")])
    section.table(["Data", "Pairs", "Steps", "Start", *MEASURES], rows)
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
    widest = max(both, key=lambda percent: lead(*both[percent]).value)
    section.add(
        "The paper claims that the pool's start beats a random one, and by less as the data "
        f"grows. Here the difference in G is most in the pool's favour at {widest}%."
    )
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
            f"Shakespeare, at {whole[0]['spec']['pairs']} pairs. {_set_up(whole)} The paper's "
            "Table 3 is for LLaMA-2-7B on all the data. Its claim is that the whole method leads "
            "each other row. Its own queries are input-only, so that row tests our departure "
            "from it. The rows for temperature and learning rate are ours too. Without retrieval, "
            "each style weighs 1 / S here and 1 in the paper."
        )
        rows = [
            [
                label,
                *measures(arms[label]),
                *([""] * len(CLAIM) if label == _WHOLE else claim(whole, arms[label])),
                f"{paper[1]}, {paper[0]}, {paper[2]}" if paper else "",
            ]
            for label, paper in _TABLE_3.items()
            if label in arms
        ]
        rows.append(["Copy the input", *measures(whole, "copy"), *[""] * (len(CLAIM) + 1)])
        section.table(["", *MEASURES, *CLAIM, "The paper's ACC, CP, G"], rows)
    section.add(
        "Figure 4 varies q, in the merge and in one adapter alone. `formal` is stored at rank 16 "
        "and the others at 8, so q = 16 is the run without SVD, and differs from q = 8 only in "
        "what `formal` gives. Every merge is then cut to the rank that is trained. On T5-Large "
        "at r = 64, the paper's Table 10 has G at "
        f"{', '.join(f'{g} for q = {q}' for q, g in _TABLE_10.items())}."
    )
    panels, claims = {}, []
    for title, prefix in (("Merged and trained", "q = "), ("formal alone", "formal at q = ")):
        by_q = {int(n.removeprefix(prefix)): r for n, r in arms.items() if n.startswith(prefix)}
        if by_q:
            section.table([title, *MEASURES], ([f"q = {q}", *measures(r)] for q, r in by_q.items()))
            panels[title] = {"G": {q: figures(pooled(runs))["g"] for q, runs in by_q.items()}}
            claims.append([title, *claim(by_q[max(by_q)], by_q[min(by_q)])])
    if panels:
        section.plot("ranks", "q", panels)
        section.add(
            "The paper finds that G rises with q up to 16, and no further. The claim tested is "
            "that our highest q leads our lowest."
        )
        section.table(["", *CLAIM], claims)


def _set_up(runs: Sequence[Record], *, one_size: bool = True) -> str:
    texts, plan = len(pooled(runs)["acc"]), runs[0]["spec"]["schedule"]
    steps = f", for {plan['steps']} steps" if one_size else ""
    samples = "one sample" if len(runs) == 1 else f"{len(runs)} samples"
    return (
        f"A row is {samples} of the training set and {texts} test texts in all, trained at rank "
        f"{plan['rank']} and a learning rate of {plan['learning_rate']:g}{steps}. "
        f"ACC's classifier is right {runs[0]['classifier']:.1f}% of the time."
    )


def _drawn_on(runs: Sequence[Record]) -> str:
    total: Counter[str] = sum((Counter(run["drawn_on"]) for run in runs), Counter())
    return ", ".join(f"`{name}` ({share / len(runs):.0%})" for name, share in total.most_common(3))
