import json
from statistics import fmean

import numpy as np
import pytest

from assistant.paths import RESOURCES
from assistant.rewriting.scores.encoder import Encoder
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.style import StyleScore
from assistant.styles.profile import WIDTH, build_profile, fit_head
from assistant.text.examples.pair import Pair
from tests.styles.twist.made_up import direction, examples


@pytest.fixture(scope="module")
def formality():
    return Formality()


def learned_from_ten(name, formality):
    """A score from ten of a style's training pairs, and twenty other pairs."""
    lines = (RESOURCES / "corpus" / name / "train.jsonl").read_bytes().splitlines()
    pairs = [Pair(row["source"], row["target"]) for row in map(json.loads, lines)]
    pairs = [pair for pair in pairs if pair.source != pair.target]
    profile = build_profile(pairs[::10][:20:2], formality.features)
    return StyleScore(profile, formality.features), pairs[5::10][:20]


@pytest.mark.parametrize("name", ["archaic", "concise", "friendly"])
def test_ten_pairs_are_enough_to_prefer_the_style(formality, name):
    score, others = learned_from_ten(name, formality)
    assert fmean(score(pair.target) > score(pair.source) for pair in others) >= 0.8
    assert all(-1 <= score(text) <= 1 for text in ("", "🙂", "word " * 500))


@pytest.mark.parametrize("count", [10, 300])
def test_the_score_is_graded_and_ignores_the_topic(count):
    # The style leans toward a topic, so the plain mean difference would reward that topic.
    style, topic = direction(0) + 0.5 * direction(100), direction(100)
    sources, targets = examples(style, count, 0)
    head = fit_head(sources, targets)
    steps = [head(sources.mean(axis=0) + share * style) for share in (0, 0.5, 1, 1.5)]
    assert steps[0] < -0.4
    assert abs(steps[1]) < 0.1
    assert 0.4 < steps[2] < steps[3] - 0.15 < 0.8
    assert abs(head.weights @ topic) < 0.5 * (style @ topic) / (style @ style) * (
        head.weights @ style
    )


def test_length_counts_only_if_the_pairs_show_it():
    length = np.eye(WIDTH)[-1]
    random = np.random.default_rng(0)
    sizes, wobble = random.normal(size=(50, 1)), 0.2 * random.normal(size=(50, 1))
    sources, targets = examples(direction(0), 50, 0)
    steady = fit_head(sources + sizes * length, targets + (sizes + wobble) * length)
    sources, targets = examples(0, 50, 0)
    shorter = fit_head(sources + sizes * length, targets + (sizes + wobble - 1) * length)
    assert abs(steady.weights @ length) < 0.05 * (steady.weights @ direction(0))
    assert shorter.weights @ length < -0.2


@pytest.mark.parametrize("count", [1, 10])
def test_pairs_that_change_nothing_score_everything_zero(count):
    sources, others = examples(direction(0), count, 0)
    assert fit_head(sources, sources)(others[0]) == 0


def test_a_text_is_encoded_once_for_all_its_scores(formality, monkeypatch):
    encoded, encode = [], Encoder.__call__
    monkeypatch.setattr(
        Encoder, "__call__", lambda self, text: encoded.append(text) or encode(self, text)
    )
    text = "The kettle is on the left."
    before = formality(text)
    features = formality.features(text)
    assert features.shape == (WIDTH,)
    features[:] = 0
    assert (formality(text), encoded) == (before, [text])
