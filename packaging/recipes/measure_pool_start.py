"""Does a new style learn faster from the pool's merge than from a random start?

The target style is taken out of the pool. Both starts get the product's schedule and the same
learning rates to choose from, by the loss on training pairs that are set aside. The figure is the
loss, in nats a token, on the style's test split.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace

from style_corpus import held_out_pairs, training_pairs

from assistant.cli.models import ensure, open_store
from assistant.creation.schedule import schedule
from assistant.examples.pair import Pair
from assistant.models.manifest import MODELS, for_training
from assistant.scores.formality import Formality
from assistant.styles.adapter import Adapter
from assistant.styles.pool import styles
from assistant.styles.profile import build_profile
from assistant.training.pairs import prepare
from assistant.training.trainer import Settings, Trainer
from assistant.twist.index import pool_index
from assistant.twist.merge import merged
from assistant.twist.settings import DEFAULT

BASE = "quick"
SIZES = (10, 50)
RATES = (1e-3, 2.5e-3)
_SET_ASIDE = 16


def prepared(pairs: Sequence[Pair]) -> list[Pair]:
    return [ready for pair in pairs if (ready := prepare(pair))]


def tuned(
    trainer: Trainer, start: Adapter | None, pairs: Sequence[Pair], aside: Sequence[Pair]
) -> dict[float, float]:
    """The loss on `aside` at each rate. `trainer` is left with the best of the adapters."""
    plan = schedule(len(pairs), BASE)
    settings = Settings(plan.rank, plan.learning_rate, plan.batch_size, plan.epochs, plan.steps)
    losses, adapters = {}, {}
    for rate in RATES:
        trainer.restart(replace(settings, learning_rate=rate), start)
        for _ in trainer.train(prepared(pairs)):
            pass
        losses[rate], adapters[rate] = trainer.mean_loss(aside), trainer.adapter()
    trainer.restart(settings, adapters[min(RATES, key=losses.__getitem__)])
    return losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--styles", nargs="+", default=["archaic", "concise", "diplomatic"])
    targets = parser.parse_args().styles

    store, needs = open_store(), for_training(BASE)
    ensure(store, needs)
    trainer = Trainer(MODELS[BASE].repository, store.folder(needs[0]), Settings())
    features = Formality().features
    for target in targets:
        pool = {name: s for name, s in styles().items() if s.shipped and name != target}
        index, known = pool_index(pool, BASE), training_pairs(target)
        aside, test = prepared(known[-_SET_ASIDE:]), prepared(held_out_pairs(target))
        for size in SIZES:
            pairs = known[:size]
            weights = index.weights(build_profile(pairs, features))
            weighted = [(pool[name].adapter(BASE), weight) for name, weight in weights.items()]
            merge = merged(weighted, DEFAULT.q, schedule(size, BASE).rank)
            for name, start in (("pool", merge), ("random", None)):
                losses = tuned(trainer, start, pairs, aside)
                found = {"style": target, "pairs": size, "start": name, "tuning": losses}
                print(json.dumps({**found, "loss": trainer.mean_loss(test)}), flush=True)


if __name__ == "__main__":
    main()
