"""Styles whose adapters have the shapes of the tiny base."""

import json
from dataclasses import asdict

import numpy as np

from assistant.models.adapter import Adapter, Factors, save_adapter
from assistant.models.manifest import BASES, MODELS
from assistant.models.runtimes.shape import Shape
from assistant.styles.card import CARD_FILE, Card, write_card
from assistant.styles.installing import install, staging
from assistant.styles.pool import PAIRS_FILE, PROFILE_FILE
from assistant.styles.profile import save_profile
from assistant.text.examples.pair import Pair
from tests.styles.twist.made_up import style_profile

PAIRS = [Pair("my secret plan", "Me secret scheme, arr."), Pair("hello Zoë", "Ahoy, Zoë!")]
CARD = Card("Like a pirate.", PAIRS[0], ("length",), True, "Two pairs.", "CC0", as_typed=True)
_SHAPES = Shape(2, 64, 4, 2, 16, 1e4, 1e-6, (True, True)).adapted_layers()


def fill(folder, bases=BASES, rank=2):
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(rank)
    for base in bases:
        layers = {
            name: Factors(
                random.normal(0, 0.3, (rank, inputs)).astype(np.float32),
                random.normal(0, 0.3, (outputs, rank)).astype(np.float32),
            )
            for name, (outputs, inputs) in _SHAPES.items()
        }
        adapter = Adapter(MODELS[base].repository, BASES[base].prompt.version, layers)
        save_adapter(adapter, folder / f"{base}.safetensors")
    write_card(CARD, folder / CARD_FILE)
    save_profile(style_profile(1, count=10), folder / PROFILE_FILE)


def make(name, bases=BASES):
    with staging() as folder:
        fill(folder, bases, rank=3)
        (folder / PAIRS_FILE).write_text("".join(f"{json.dumps(asdict(p))}\n" for p in PAIRS))
        return install(name, folder)
