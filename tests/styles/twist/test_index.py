import pickle
from itertools import combinations
from math import dist

import numpy as np
import pytest

from assistant.errors import ModelError
from assistant.models.adapter import Adapter, save_adapter
from assistant.models.manifest import BASES, MODELS
from assistant.styles.pool import Style, styles
from assistant.styles.profile import save_profile
from assistant.styles.twist.index import pool_index
from tests.styles.twist.made_up import near, random_adapter, style_profile


@pytest.fixture
def make(tmp_path):
    """Styles with even numbers have like adapters, and so have those with odd ones."""
    formal = styles()["formal"]

    def make(number, bases=("quick",), shipped=False, layers=None):
        style = Style(f"style {number}", formal.card, tmp_path / str(number), shipped)
        style.folder.mkdir()
        save_profile(style_profile(number), style.profile_file)
        for base in bases:
            own = layers or near(random_adapter(number % 2), 10 + number).layers
            adapter = Adapter(MODELS[base].repository, BASES[base].prompt.version, own)
            save_adapter(adapter, style.folder / f"{base}.safetensors")
        return style

    return make


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_ten_new_pairs_retrieve_their_style_first_in_any_pool(make, count):
    index = pool_index([make(number) for number in range(count)], "quick")
    for number in range(count):
        weights = index.weights(style_profile(number, count=10, seed=1))
        assert next(iter(weights)) == f"style {number}"
        assert list(weights.values()) == sorted(weights.values(), reverse=True)
        assert sum(weights.values()) == pytest.approx(1)
    picture = index.layout()
    assert np.shape(picture.points) == (count, 2)
    assert np.abs(picture.points).max() == (count > 1)
    np.testing.assert_allclose(np.diag(picture.similarities), 1)


def test_adding_and_removing_a_style_writes_nothing_and_leaves_no_trace(make, tmp_path):
    pool = [make(number) for number in range(4)]
    files = {path: path.read_bytes() for path in tmp_path.glob("*/*")}
    asked, before = style_profile(3, count=10, seed=1), pool_index(pool[:3], "quick")
    grown = pool_index(pool, "quick")
    assert (before.clusters, grown.clusters) == ((0, 0, 0), (0, 1, 0, 1))
    assert next(iter(grown.weights(asked))) == "style 3"
    after = pool_index({style.name: style for style in reversed(pool[:3])}, "quick")
    assert (after.weights(asked), after.layout()) == (before.weights(asked), before.layout())
    assert {path: path.read_bytes() for path in tmp_path.glob("*/*")} == files


def test_a_style_is_indexed_only_for_its_bases(make):
    pool = [make(0, bases=("best", "quick")), make(1), make(2, bases=("best",))]
    assert pool_index(pool, "quick").names == ("style 0", "style 1")
    assert pool_index(pool, "best").names == ("style 0", "style 2")
    with pytest.raises(ModelError, match="no usable style for the best model"):
        pool_index(pool[1:2], "best")


def test_a_users_damaged_style_is_left_out_and_a_shipped_one_is_named(make):
    misfit = {"other": random_adapter(0).layers["layers.0.q_proj"]}
    pool = [make(0), make(1), make(2, layers=misfit), make(3), make(4, shipped=True)]
    pool[0].profile_file.unlink()
    (pool[1].folder / "quick.safetensors").write_bytes(b"cut")
    assert pool_index(pool, "quick").names == ("style 4", "style 3")
    pool[4].profile_file.write_bytes(b"")
    with pytest.raises(ModelError, match="missing or damaged"):
        pool_index(pool, "quick")


def test_the_map_keeps_clusters_apart_and_is_plain_values(make):
    picture = pool_index([make(number) for number in range(6)], "quick").layout()
    gaps = {True: [], False: []}
    for i, j in combinations(range(6), 2):
        gaps[picture.clusters[i] == picture.clusters[j]].append(
            dist(picture.points[i], picture.points[j])
        )
    assert picture.clusters == (0, 1, 0, 1, 0, 1)
    assert max(gaps[True]) < min(gaps[False])
    assert b"numpy" not in pickle.dumps(picture)
