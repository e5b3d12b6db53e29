"""The shipped profiles, on pairs that they were not built from."""

import json
from functools import cache
from statistics import fmean

import pytest

from assistant.paths import RESOURCES
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.style import StyleScore
from assistant.styles.pool import styles
from assistant.styles.profile import build_profile, load_profile
from assistant.styles.twist.index import pool_index
from assistant.text.examples.pair import Pair

NAMES = sorted(path.parent.name for path in RESOURCES.glob("corpus/*/test.jsonl"))


@pytest.fixture(scope="module")
def features():
    return cache(Formality().features)


def held_out(name):
    lines = (RESOURCES / "corpus" / name / "test.jsonl").read_bytes().splitlines()
    return [Pair(row["source"], row["target"]) for row in map(json.loads, lines)]


@pytest.mark.parametrize("base", ["best", "medium", "quick"])
def test_held_out_pairs_retrieve_their_own_style_first(features, base):
    index = pool_index(styles(), base)
    assert sorted(index.names) == NAMES

    def first(pairs):
        return next(iter(index.weights(build_profile(pairs, features))))

    assert [first(held_out(name)) for name in NAMES] == NAMES
    assert fmean(first(held_out(name)[i::4]) == name for name in NAMES for i in range(4)) >= 0.85


@pytest.mark.parametrize("name", NAMES)
def test_a_small_profile_gives_a_graded_score_that_prefers_the_style(features, name):
    path = RESOURCES / "styles" / name / "profile.safetensors"
    assert path.stat().st_size < 100_000
    score = StyleScore(load_profile(path), features)
    scores = [(score(p.source), score(p.target)) for p in held_out(name) if p.source != p.target]
    assert fmean(after > before for before, after in scores) >= 0.85
    assert fmean(abs(each) < 0.9 for pair in scores for each in pair) >= 0.9
