import shutil
from dataclasses import replace

import pytest

from assistant.errors import InputError, ModelError
from assistant.models.manifest import BASES
from assistant.paths import RESOURCES
from assistant.styles.pool import parse_blend, styles


@pytest.mark.parametrize("base", BASES)
def test_formal_ships_trained_for_each_base(base):
    layers = styles()["formal"].adapter(base).layers.values()
    assert layers
    assert all(len(factors.down) == 16 and factors.up.any() for factors in layers)


def test_an_adapter_is_never_given_to_another_base(tmp_path):
    formal = styles()["formal"]
    shutil.copy(formal.adapter_file("quick"), tmp_path / "best.safetensors")
    with pytest.raises(ModelError, match=r"trained for .*360M.* not for .*1\.7B"):
        replace(formal, folder=tmp_path).adapter("best")


def test_weights():
    blend = parse_blend("Formal: 0.7, formal")
    assert [(style.name, weight) for style, weight in blend] == [("formal", 0.7), ("formal", 1)]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("pirate", "unknown style 'pirate'; choose from formal"),
        ("../formal", "unknown style"),
        ("", "unknown style ''"),
        *((f"formal:{weight}", "weight of formal") for weight in ("", "x", "nan", "0", "-1", "9")),
    ],
)
def test_bad_choices(choice, cause):
    with pytest.raises(InputError, match=cause):
        parse_blend(choice)


def test_resources_fit_in_a_wheel():
    assert sum(path.stat().st_size for path in RESOURCES.rglob("*") if path.is_file()) < 95e6
