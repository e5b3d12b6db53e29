"""Examples, and styles that cost nothing to make."""

import zlib

import numpy as np

from assistant.models.adapter import Adapter, Factors, save_adapter
from assistant.models.manifest import BASES, MODELS
from assistant.styles.card import CARD_FILE, Card, write_card
from assistant.styles.pool import Style
from assistant.styles.profile import WIDTH, build_profile, save_profile
from assistant.text.examples.pair import Pair
from assistant.training.creation.draft import PendingStyle, card_for
from assistant.training.creation.habits import habits_of

THINGS = "boat rope sail deck mast flag map crew chest anchor plank barrel".split()  # noqa: SIM905
PAIRS = tuple((f"The {thing} is ready.", f"The {thing} be ready, matey.") for thing in THINGS)

# Outputs by layer, as the tiny base has them.
_SHAPES = {"q_proj": 64, "k_proj": 32, "v_proj": 32, "o_proj": 64}


def features(text):
    return np.random.default_rng(zlib.crc32(text.encode())).normal(size=WIDTH).astype(np.float32)


def tiny_adapter(base, seed=0):
    random = np.random.default_rng(seed)
    layers = {
        f"model.layers.{layer}.self_attn.{name}": Factors(
            random.normal(0, 0.05, (4, 64)).astype(np.float32),
            random.normal(0, 0.05, (outputs, 4)).astype(np.float32),
        )
        for layer in range(2)
        for name, outputs in _SHAPES.items()
    }
    return Adapter(MODELS[base].repository, BASES[base].prompt.version, layers)


def draft_of(creation, pairs):
    base, profile = creation.options.model, build_profile(pairs, features)
    card = card_for(creation, pairs, habits_of(pairs))
    return PendingStyle(creation.name, base, card, profile, tiny_adapter(base))


def use_tiny_pool(folder, monkeypatch):
    """Three shipped styles that fit the tiny base."""
    monkeypatch.setattr("assistant.styles.pool._SHIPPED", folder)
    for seed, name in enumerate(("formal", "plain", "concise")):
        pairs = [Pair(source, f"{name}: {source}") for source, _ in PAIRS]
        style = Style(name, Card(name, pairs[0], (), False, "", ""), folder / name, shipped=True)
        style.folder.mkdir(parents=True)
        write_card(style.card, style.folder / CARD_FILE)
        save_profile(build_profile(pairs, features), style.profile_file)
        for base in BASES:
            save_adapter(tiny_adapter(base, seed), style.adapter_file(base))
