"""Does a new style learn faster from the pool's merge than from a random start?

The target style is taken out of the pool. Both starts get the product's schedule and the same
learning rates to choose from, for each size, by the loss on training pairs of the first style that
are set aside. The figure is the loss, in nats a token, on the style's test split.
"""

import argparse
import json
from collections.abc import Sequence

from style_corpus import held_out_pairs, training_pairs

from assistant.cli.models import ensure, open_store
from assistant.models.adapter import Adapter
from assistant.models.manifest import MODELS, for_training
from assistant.rewriting.scores.formality import Formality
from assistant.styles.pool import styles
from assistant.styles.profile import build_profile
from assistant.styles.twist.index import pool_index
from assistant.styles.twist.merge import merged
from assistant.styles.twist.settings import DEFAULT
from assistant.text.examples.pair import Pair
from assistant.training.pairs import as_learned
from assistant.training.schedule import schedule
from assistant.training.trainer import Settings, Trainer

BASE = "quick"
SIZES = (10, 50)
RATES = (4e-4, 1e-3, 2.5e-3, 6e-3)
_SET_ASIDE = 12


def trained(trainer: Trainer, start: Adapter | None, pairs: Sequence[Pair], rate: float) -> Adapter:
    plan = schedule(len(pairs), BASE)
    trainer.restart(Settings(plan.rank, rate, plan.batch_size, plan.epochs, plan.steps), start)
    for _ in trainer.train(as_learned(pairs)):
        pass
    return trainer.adapter()


def loss(trainer: Trainer, adapter: Adapter, pairs: Sequence[Pair]) -> float:
    trainer.restart(Settings(rank=schedule(1, BASE).rank), adapter)
    return trainer.mean_loss(as_learned(pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--styles", nargs="+", default=["archaic", "concise", "diplomatic"])
    targets = parser.parse_args().styles

    store, needs = open_store(), for_training(BASE)
    ensure(store, needs)
    trainer = Trainer(MODELS[BASE].repository, store.folder(needs[0]), Settings())
    features = Formality().features
    rates: dict[tuple[str, int], float] = {}
    for target in targets:
        pool = {name: s for name, s in styles().items() if s.shipped and name != target}
        index, known = pool_index(pool, BASE), training_pairs(target)
        for size in SIZES:
            pairs = known[:size]
            weights = index.weights(build_profile(pairs, features))
            weighted = [(pool[name].adapter(BASE), weight) for name, weight in weights.items()]
            merge = merged(weighted, DEFAULT.q, schedule(size, BASE).rank)
            for name, start in (("pool", merge), ("random", None)):
                found: dict[str, object] = {"style": target, "pairs": size, "start": name}
                if (name, size) in rates:
                    adapter = trained(trainer, start, pairs, rates[name, size])
                else:
                    tried = {rate: trained(trainer, start, pairs, rate) for rate in RATES}
                    losses = {r: loss(trainer, a, known[-_SET_ASIDE:]) for r, a in tried.items()}
                    rates[name, size] = min(RATES, key=losses.__getitem__)
                    adapter, found["tuning"] = tried[rates[name, size]], losses
                found["loss"] = loss(trainer, adapter, held_out_pairs(target))
                print(json.dumps(found), flush=True)


if __name__ == "__main__":
    main()
