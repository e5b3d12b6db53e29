from dataclasses import replace

import numpy as np
import pytest

from assistant.errors import InputError, ModelError
from assistant.styles import profile as profile_format
from assistant.styles.profile import WIDTH, build_profile, load_profile, save_profile
from tests.paths import FIXTURES
from tests.styles.twist.made_up import direction, examples, profile_of, style_profile


@pytest.mark.parametrize("count", [5, 10, 13, 300, 2000])
def test_a_small_file_keeps_the_means_and_no_single_pair(tmp_path, count):
    sources, targets = examples(direction(0), count, 0)
    profile, path = profile_of(sources, targets), tmp_path / "profile"
    save_profile(profile, path)
    loaded = load_profile(path)
    assert path.stat().st_size < 100_000
    assert loaded.counts.min() >= 5
    assert loaded.head(targets[0]) == pytest.approx(profile.head(targets[0]), abs=1e-6)
    for kept, rows in ((loaded.sources, sources), (loaded.targets, targets)):
        np.testing.assert_allclose(np.average(kept, 0, loaded.counts), rows.mean(0), atol=1e-3)


def test_no_pairs_are_refused():
    with pytest.raises(InputError, match="at least one pair"):
        build_profile([], np.zeros)


def test_format_1_opens():
    profile = load_profile(FIXTURES / "profile_v1.safetensors")
    assert profile.head(np.eye(WIDTH)[0]) == pytest.approx(np.tanh(1 - 0.5))
    assert (profile.counts.tolist(), profile.targets.mean()) == ([10], 1)


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(profile_format, "FORMAT_VERSION", 99)
        save_profile(style_profile(0), tmp_path / "a")
    with pytest.raises(ModelError, match="newer Inkshift"):
        load_profile(tmp_path / "a")


@pytest.mark.parametrize(
    "damage",
    [
        {"sources": np.zeros((2, 7))},
        {"targets": np.full((2, WIDTH), np.nan)},
        {"counts": np.zeros(2)},
        {"counts": np.ones(3)},
        {"counts": np.ones(0)},
    ],
)
def test_numbers_that_would_spoil_the_pool_are_refused(tmp_path, damage):
    save_profile(replace(style_profile(0, count=10), **damage), tmp_path / "a")
    with pytest.raises(ModelError, match="missing or damaged"):
        load_profile(tmp_path / "a")


def test_a_missing_cut_or_other_file_is_named(tmp_path):
    (tmp_path / "cut").write_bytes((FIXTURES / "profile_v1.safetensors").read_bytes()[:-9])
    for path in (tmp_path / "none", tmp_path / "cut", FIXTURES / "adapter_v1.safetensors"):
        with pytest.raises(ModelError, match=f"{path.name} is missing or damaged"):
            load_profile(path)
