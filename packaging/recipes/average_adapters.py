"""Average the adapters of successive rounds. Each round's last steps are noisy, and the mean keeps
their lessons with less of that noise."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.models.adapter import Adapter, Factors, load_adapter, save_adapter


def mean(adapters: Sequence[Adapter]) -> Adapter:
    """Factor by factor, which is sound only if each was trained from the one before."""
    layers = {
        name: Factors(
            np.mean([adapter.layers[name].down for adapter in adapters], axis=0),
            np.mean([adapter.layers[name].up for adapter in adapters], axis=0),
        )
        for name in adapters[0].layers
    }
    return replace(adapters[0], layers=layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adapters", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    save_adapter(mean([load_adapter(path) for path in options.adapters]), options.output)


if __name__ == "__main__":
    main()
