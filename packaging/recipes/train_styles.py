"""Rebuild one base's adapters for the styles other than `formal`, which they start from.

A run that was stopped goes on from its checkpoints.
"""

import argparse
from pathlib import Path

import torch
from style_corpus import style_pairs

from assistant.cli.models import ensure, open_store
from assistant.models.adapter import load_adapter, save_adapter
from assistant.models.manifest import BASES, MODELS, for_training
from assistant.paths import RESOURCES
from assistant.styles.twist.svd import truncated
from assistant.training.trainer import Settings, Trainer

SHIPPED = RESOURCES / "styles"
RANK = 8


def main() -> None:
    names = sorted({path.parent.name for path in RESOURCES.glob("corpus/*/train.jsonl")})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("data", type=Path, help="the folder that holds the public sets")
    parser.add_argument("--styles", nargs="+", choices=names, default=names)
    parser.add_argument("--work", type=Path, default=Path("build"), help="for checkpoints")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="a folder of styles")
    parser.add_argument("--steps", type=int, help="a budget for each (default: all its pairs)")
    options = parser.parse_args()
    base, rate = options.base, BASES[options.base].rates.style
    settings = Settings(rank=RANK, learning_rate=rate, batch_size=5, max_steps=options.steps)
    torch.set_float32_matmul_precision("medium")  # bf16 products, on a CPU that has them

    store, needs = open_store(), for_training(base)
    ensure(store, needs)
    options.work.mkdir(parents=True, exist_ok=True)
    # `formal` has learned, from far more pairs, to keep facts, placeholders and the prompt's form.
    start = truncated(load_adapter(SHIPPED / "formal" / f"{base}.safetensors"), RANK)
    trainer = Trainer(MODELS[base].repository, store.folder(needs[0]), settings)
    for name in options.styles:
        trainer.restart(settings, start)
        checkpoint = options.work / f"{name}-{base}.checkpoint"
        for step in trainer.train(style_pairs(name, options.data), checkpoint):
            print(f"{name}, step {step.done}/{step.total}: {step.loss:.3f}", flush=True)
        (options.output / name).mkdir(parents=True, exist_ok=True)
        path = options.output / name / f"{base}.safetensors"
        save_adapter(truncated(trainer.adapter(), RANK), path)


if __name__ == "__main__":
    main()
