"""The experiments' bookkeeping and their page, with made-up results in place of training."""

import importlib
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from assistant.evaluation.metrics import tally_of
from assistant.styles.twist.index import Index
from assistant.text.examples.case import Case
from tests.paths import ROOT
from tests.styles.twist.made_up import style_profile
from tests.training.creation.made_up import PAIRS

CASES = [Case(source, (target,)) for source, target in PAIRS]


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    for folder in ("recipes", "experiments"):
        monkeypatch.syspath_prepend(ROOT / "packaging" / folder)
    monkeypatch.setattr("assistant.evaluation.metrics.RESAMPLES", 50)

    def recipe(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments, "--work", str(tmp_path / "work")])
        importlib.import_module(name).main()

    return recipe


@pytest.fixture
def done(recipe, monkeypatch):
    """The runs so far. A random start fails, leaving out retrieval helps, and λ is best at 0.3."""
    done = []

    def results(runner, run):
        done.append(run)
        right = 2 if run.start == "random" else 12 if not run.settings.retrieval else 8
        counted = tally_of(CASES, [c.references[0] for c in CASES], [n < right for n in range(12)])
        tally = {**counted, "preservation": [1] * 12}
        loss = abs(run.settings.task_share - 0.3) - right
        drawn_on = {"plain": 1}
        return {"loss": loss, "tally": tally, "copy": tally, "classifier": 90, "drawn_on": drawn_on}

    monkeypatch.setattr("twist_runs.Runner._results", results)
    return done


def test_no_run_is_done_twice(recipe, done):
    recipe("sizes", "data", "--samples", "1")
    first = list(done)
    recipe("sizes", "data")
    assert len(done) == 4 * 2 * 3 + 3 + 2 + 2  # Yelp's two come again, on more texts.
    assert len(set(done)) == len(done)
    assert done[: len(first)] == first
    done.clear()
    recipe("ablations", "data")
    assert len(done) == 8 * 3 + 4  # The whole method, its q and a random start are shared.
    done.clear()
    recipe("sizes", "data", "--steps", "20")
    assert {run.pairs for run in done} == {116, 232}


def test_both_starts_are_trained_alike(recipe, done, tmp_path):
    recipe("sizes", "data", "--samples", "1")
    arms = json.loads((tmp_path / "work/sizes.json").read_text("utf-8"))
    for size in ("1%", "10%", "yelp"):
        assert arms[f"{size} pool"][0]["schedule"] == arms[f"{size} random"][0]["schedule"]


@pytest.mark.parametrize(
    ("first", "expected"), [((1.0, 1.0, 1.0), "c"), ((1.3, 0.7, 0.9), "a"), ((0.5,) * 3, "a")]
)
def test_a_setting_moves_only_as_far_as_the_losses_demand(recipe, first, expected):
    losses = {"a": first, "b": (0.95,) * 3, "c": (0.91, 0.88, 0.92), "d": (0.9,) * 3}
    arms = {label: [{"loss": loss} for loss in each] for label, each in losses.items()}
    assert importlib.import_module("page_search").chosen(arms, "a") == expected


def test_the_search_keeps_each_winner_and_uses_no_test_split(recipe, done):
    recipe("search", "data")
    assert {run.split for run in done} == {"dev"}
    assert done[-1].settings.task_share == 0.3


def test_the_page_gives_each_settings_distance_from_the_best(recipe, done, tmp_path):
    recipe("search", "data")
    recipe("page", "--output", str(tmp_path / "page.md"))
    page = (tmp_path / "page.md").read_text("utf-8")
    assert "| 0.0 | 0.3 | 0.6 | 1.0 |" in page
    assert (
        " -7.300 |\n| Above the lowest | 0.300 ± 0.000 |  | 0.300 ± 0.000 | 0.700 ± 0.000 |" in page
    )
    assert "| Start | 0.0004 | 0.001 | 0.0025 | 0.006 |" in page


def test_the_page_says_what_holds_and_what_was_not_run(recipe, done, tmp_path):
    recipe("ablations", "data")
    recipe("page", "--output", str(tmp_path / "page.md"))
    page = (tmp_path / "page.md").read_text("utf-8")
    rows = {line.split(" | ")[0][2:]: line for line in page.splitlines() if line.startswith("|")}
    assert "| holds | 0.0 (0.0 to 0.0) | 42.0 |" in rows["Random start"]
    assert "| does not hold" in rows["Without retrieval"]
    assert "| not shown |" in rows["Without SVD"]
    assert "by backbone\n\nNot run." in page
    assert (tmp_path / "plots/ranks.svg").is_file()


def test_a_difference_is_paired(recipe):
    differences = importlib.import_module("page_parts").differences
    values = np.random.default_rng(1).normal(size=50)
    gain = differences({"overall": list(values + 0.01)}, {"overall": list(values)})["overall"]
    assert (gain.low, gain.value, gain.high) == pytest.approx((0.01, 0.01, 0.01))


def test_each_variant_of_retrieval_ignores_what_it_says(recipe):
    variants = importlib.import_module("variants")
    index = Index(("a", "b"), (style_profile(0), style_profile(1)), (0, 0))
    asked = style_profile(0, seed=1)
    other_targets = replace(asked, targets=asked.targets + index.profiles[1].targets.mean(axis=0))

    def weights(profile, **changes):
        return variants.retriever(index, variants.Variant(**changes))(profile)

    assert weights(asked) == index.weights(asked) != weights(other_targets)
    assert weights(asked, retrieval=False) == {"a": 0.5, "b": 0.5}
    assert weights(asked, input_only=True) == weights(other_targets, input_only=True)
    assert weights(asked, input_only=True) != weights(index.profiles[1], input_only=True)


def test_an_experiment_runs_by_its_name(tmp_path):
    command = [sys.executable, "packaging/experiments", "sizes", "data", "--count"]
    said = subprocess.check_output([*command, "--work", tmp_path], cwd=ROOT, text=True)
    assert "runs left" in said


@pytest.mark.parametrize("wrong", [{"masking": 2}, {"top_keys": 0}, {"temperature": 0}])
def test_settings_out_of_range_are_refused(recipe, wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        importlib.import_module("variants").Variant(**wrong)
