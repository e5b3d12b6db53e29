import numpy as np
import pytest

from assistant.errors import ModelError
from assistant.models import adapter as adapter_format
from assistant.models.adapter import Adapter, Factors, blend, load_adapter, save_adapter
from tests.paths import FIXTURES


def random_adapter(rank):
    down, up = np.random.default_rng(rank).normal(size=(2, rank, 24)).astype(np.float32)
    return Adapter("some/base", 1, {"layer": Factors(down, up.T[:10])})


def increment(layers):
    return layers["layer"].up @ layers["layer"].down


def test_a_blend_is_the_weighted_sum_of_increments():
    first, second = random_adapter(2), random_adapter(7)
    expected = 0.7 * increment(first.layers) - 0.3 * increment(second.layers)
    np.testing.assert_allclose(
        increment(blend([(first, 0.7), (second, -0.3)])), expected, atol=1e-5
    )


def test_int8_storage_keeps_the_increment(tmp_path):
    adapter = random_adapter(8)
    save_adapter(adapter, tmp_path / "a")
    loaded = load_adapter(tmp_path / "a")
    assert (loaded.base, loaded.prompt_version) == ("some/base", 1)
    exact = increment(adapter.layers)
    assert np.linalg.norm(increment(loaded.layers) - exact) < 0.01 * np.linalg.norm(exact)


def test_format_1_opens():
    adapter = load_adapter(FIXTURES / "adapter_v1.safetensors")
    assert (adapter.base, adapter.prompt_version) == ("some/base", 1)
    np.testing.assert_allclose(increment(adapter.layers), [[2, -2], [0, 0], [-2, 2]], atol=1e-6)


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(adapter_format, "FORMAT_VERSION", 99)
        save_adapter(random_adapter(1), tmp_path / "a")
    with pytest.raises(ModelError, match="newer Inkshift"):
        load_adapter(tmp_path / "a")


def test_a_cut_file_is_named(tmp_path):
    path = tmp_path / "cut.safetensors"
    save_adapter(random_adapter(4), path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ModelError, match=r"cut\.safetensors is missing or damaged"):
        load_adapter(path)
