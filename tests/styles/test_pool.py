import json
import shutil
from dataclasses import replace

import pytest

from assistant.errors import InputError, ModelError
from assistant.models.manifest import BASES
from assistant.paths import RESOURCES
from assistant.styles import pool
from assistant.styles.card import CARD_FILE, read_card, write_card
from assistant.styles.pool import find_style, parse_blend, styles

SHIPPED = [
    "formal",
    "academic",
    "archaic",
    "casual",
    "clean-dictation",
    "concise",
    "confident",
    "diplomatic",
    "friendly",
    "plain",
    "proofread",
]


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("name", SHIPPED)
def test_each_style_ships_trained_for_each_base(name, base):
    layers = styles()[name].adapter(base).layers.values()
    assert {len(factors.down) for factors in layers} == {16 if name == "formal" else 8}
    assert all(factors.up.any() for factors in layers)


@pytest.mark.parametrize("name", SHIPPED)
def test_each_style_has_a_guide_and_test_pairs_that_it_was_not_trained_on(name):
    folder = RESOURCES / "corpus" / name
    sources = {
        path.stem: {json.loads(row)["source"].lower() for row in path.read_bytes().splitlines()}
        for path in folder.glob("*.jsonl")
    }
    held_out, trained = sources.pop("test"), set().union(*sources.values())
    assert (folder / "GUIDE.md").is_file()
    assert len(held_out) == 40
    assert len(trained) >= 300
    assert held_out.isdisjoint(trained)


def test_an_adapter_is_never_given_to_another_base(tmp_path):
    formal = styles()["formal"]
    shutil.copy(formal.adapter_file("quick"), tmp_path / "best.safetensors")
    with pytest.raises(ModelError, match=r"trained for .*360M.* not for .*SmolLM3-3B"):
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
    assert sum(path.stat().st_size for path in RESOURCES.rglob("*") if path.is_file()) < 150e6


def test_a_card_is_read_once_until_it_changes(monkeypatch):
    card, reads = find_style("formal").card, []
    path = pool.user_folder() / "Mine" / CARD_FILE
    path.parent.mkdir(parents=True)
    write_card(card, path)
    monkeypatch.setattr(pool, "read_card", lambda file: reads.append(file) or read_card(file))
    assert find_style("mine") == parse_blend("mine:0.5")[0][0] == styles()["Mine"]
    assert reads.count(path) == 1
    write_card(replace(card, description="Changed."), path)
    assert find_style("mine").description == "Changed."
