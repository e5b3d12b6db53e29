"""Rebuild one base's `formal` adapter. A run that was stopped goes on from its checkpoint."""

import argparse
from pathlib import Path

from formal_corpus import formal_pairs

from assistant.cli.models import ensure, open_store
from assistant.models.adapter import load_adapter, save_adapter
from assistant.models.manifest import BASES, MODELS, for_training
from assistant.styles.pool import styles
from assistant.training.trainer import Settings, Trainer

# Each of `best`'s rounds takes about an hour on two cores.
ROUNDS = {
    "best": (
        Settings(learning_rate=6e-4, max_steps=148),
        Settings(learning_rate=6e-4, max_steps=84),
    ),
    "quick": (Settings(learning_rate=1e-3), Settings(learning_rate=1e-3, max_steps=100)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("data", type=Path, help="the folder that holds formal_forum/")
    parser.add_argument("--work", type=Path, default=Path("build"), help="for checkpoints")
    parser.add_argument("--output", type=Path, help="default: the shipped adapter")
    parser.add_argument("--start", type=Path, help="an adapter to take for the first round's")
    options = parser.parse_args()
    base = options.base

    store, needs = open_store(), for_training(base)
    ensure(store, needs)
    options.work.mkdir(parents=True, exist_ok=True)
    adapter = load_adapter(options.start) if options.start else None
    for number in range(1 if adapter else 0, len(ROUNDS[base])):
        pairs = formal_pairs(base, number, options.data)
        settings = ROUNDS[base][number]
        trainer = Trainer(MODELS[base].repository, store.folder(needs[0]), settings, adapter)
        for step in trainer.train(pairs, options.work / f"formal-{base}-{number + 1}.checkpoint"):
            print(f"round {number + 1}, step {step.done}/{step.total}: {step.loss:.3f}", flush=True)
        adapter = trainer.adapter()
        del trainer  # Two bases are never in memory at once.
    assert adapter
    save_adapter(adapter, options.output or styles()["formal"].adapter_file(base))


if __name__ == "__main__":
    main()
