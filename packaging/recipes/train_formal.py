"""Train a round of one base's `formal` adapter. A stopped run goes on from its checkpoint."""

import argparse
from pathlib import Path

import torch
from formal_corpus import dev_pairs, formal_pairs

from assistant.cli.models import ensure, open_store
from assistant.models.adapter import load_adapter, save_adapter
from assistant.models.manifest import BASES, MODELS, for_training
from assistant.styles.pool import styles
from assistant.training.trainer import Settings, Trainer

_DEV_PAIRS = 64
_DEV_EVERY = 80  # steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("data", type=Path, help="the folder that holds the public sets")
    parser.add_argument("--first", type=int, default=0, help="the round's first pair in the corpus")
    parser.add_argument("--pairs", type=int, help="how many it takes (default: the rest)")
    parser.add_argument("--steps", type=int, help="a budget, which takes a sample of those")
    parser.add_argument("--rate", type=float, help="a short round needs less than the base's")
    parser.add_argument("--start", type=Path, help="the adapter of the round before")
    parser.add_argument("--work", type=Path, default=Path("build"), help="for checkpoints")
    parser.add_argument("--output", type=Path, help="default: the shipped adapter")
    options = parser.parse_args()
    base = options.base

    store, needs = open_store(), for_training(base)
    ensure(store, needs)
    options.work.mkdir(parents=True, exist_ok=True)
    torch.set_float32_matmul_precision("medium")  # bf16 products, on a CPU that has them
    pairs = formal_pairs(options.data)[options.first :][: options.pairs]
    dev = dev_pairs(options.data)[:_DEV_PAIRS]
    rate = options.rate or BASES[base].rates.formal
    settings = Settings(learning_rate=rate, max_steps=options.steps)
    start = load_adapter(options.start) if options.start else None
    trainer = Trainer(MODELS[base].repository, store.folder(needs[0]), settings, start)

    def report(seen: int) -> None:
        print(f"dev loss after {options.first + seen} pairs: {trainer.mean_loss(dev):.4f}")

    report(0)
    for step in trainer.train(pairs, options.work / f"formal-{base}-{options.first}.checkpoint"):
        if step.done % _DEV_EVERY == 0 or step.done == step.total:
            report(min(step.done * settings.batch_size, len(pairs)))
        print(f"step {step.done}/{step.total}: {step.loss:.3f}", flush=True)
    save_adapter(trainer.adapter(), options.output or styles()["formal"].adapter_file(base))


if __name__ == "__main__":
    main()
