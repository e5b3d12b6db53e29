"""Measure whether held-out pairs retrieve their own style first, and how the style scores do."""

import argparse
from dataclasses import replace
from functools import cache
from statistics import fmean

from style_corpus import held_out_pairs, training_pairs
from variants import Variant, retriever

from assistant.models.manifest import BASES
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.style import StyleScore
from assistant.styles.pool import styles
from assistant.styles.profile import Profile, build_profile
from assistant.styles.twist.index import Index, pool_index

GROUP = 10
HELD_BACK = 40
VARIANTS = {
    "Default": Variant(),
    "Cluster keys alone at task level (Eq. 5)": Variant(cluster_share=1),
    "No instance query": Variant(task_share=1),
    "No task query": Variant(task_share=0),
    "No whitening": Variant(whitening=0),
    "No masking": Variant(masking=0),
    "Input-only queries": Variant(input_only=True),
}


def share_first(index: Index, asked: list[tuple[str, Profile]], variant: Variant) -> float:
    weights = retriever(index, variant)
    return fmean(next(iter(weights(each))) == name for name, each in asked)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument(
        "--dev", action="store_true", help="hold back training pairs instead, to tune on"
    )
    options = parser.parse_args()

    features = cache(Formality().features)
    index = pool_index([style for style in styles().values() if style.shipped], options.base)
    if options.dev:
        pairs = {name: training_pairs(name) for name in index.names}
        held = {name: each[:HELD_BACK] for name, each in pairs.items()}
        rest = tuple(build_profile(each[HELD_BACK:], features) for each in pairs.values())
        index = replace(index, profiles=rest)
    else:
        held = {name: held_out_pairs(name) for name in index.names}

    wholes, groups = [], []
    row("Style", "Cluster", "First", "Own weight", "Groups of 10 first", "Target outscores source")
    row(*["---"] * 6)
    for name, profile, cluster in zip(index.names, index.profiles, index.clusters, strict=True):
        whole, count = build_profile(held[name], features), len(held[name]) // GROUP
        own = [(name, build_profile(held[name][i::count], features)) for i in range(count)]
        wholes.append((name, whole))
        groups += own
        score, weights = StyleScore(profile, features), index.weights(whole)
        changed = [pair for pair in held[name] if pair.source != pair.target]
        ordered = fmean(score(pair.target) > score(pair.source) for pair in changed)
        shares = (weights[name], share_first(index, own, Variant()), ordered)
        row(name, cluster, next(iter(weights)), *(f"{share:.0%}" for share in shares))

    print()
    row("Retrieval", "All pairs first", "Groups of 10 first")
    row(*["---"] * 3)
    for label, variant in VARIANTS.items():
        row(label, *(f"{share_first(index, asked, variant):.0%}" for asked in (wholes, groups)))


if __name__ == "__main__":
    main()
