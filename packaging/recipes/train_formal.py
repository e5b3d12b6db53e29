"""Rebuild one base's `formal` adapter. A run that was stopped goes on from its checkpoint."""

import argparse
from pathlib import Path

from formal_corpus import formal_pairs

from assistant.cli.models import ensure, open_store
from assistant.models.manifest import BASES, MODELS, for_training
from assistant.styles.adapter import save_adapter
from assistant.styles.pool import styles
from assistant.training.trainer import Settings, Trainer

SETTINGS = {
    "best": Settings(learning_rate=6e-4, max_steps=148),  # about an hour on two cores
    "quick": Settings(learning_rate=1e-3),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("data", type=Path, help="the folder that holds formal_forum/")
    parser.add_argument("--work", type=Path, default=Path("build"), help="for the checkpoint")
    parser.add_argument("--output", type=Path, help="default: the shipped adapter")
    options = parser.parse_args()
    base = options.base

    pairs = formal_pairs(base, options.data)
    store, needs = open_store(), for_training(base)
    ensure(store, needs)
    trainer = Trainer(MODELS[base].repository, store.folder(needs[0]), SETTINGS[base])
    options.work.mkdir(parents=True, exist_ok=True)
    for step in trainer.train(pairs, options.work / f"formal-{base}.checkpoint"):
        print(f"step {step.done} of {step.total}, loss {step.loss:.3f}", flush=True)
    save_adapter(trainer.adapter(), options.output or styles()["formal"].adapter_file(base))


if __name__ == "__main__":
    main()
