"""One run of a TWIST experiment: retrieve, merge, train, and then write greedily with no checks."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from run_store import Arms, RunStore, Spec, digest, parser_for, positive
from tasks import task_named
from variants import Variant, retriever
from write_greedy import greedy

from assistant.cli.models import ensure
from assistant.evaluation.classifier import StyleClassifier
from assistant.evaluation.metrics import Tally, tally_of
from assistant.models.adapter import Adapter
from assistant.models.manifest import MODELS, for_training
from assistant.results import assemble
from assistant.rewriting.engine import Engine
from assistant.rewriting.rewriter import Rewriter
from assistant.styles.pool import styles
from assistant.styles.profile import Profile, build_profile
from assistant.styles.twist.index import Index, pool_index
from assistant.styles.twist.merge import merged
from assistant.text.examples.case import Case, cases_of
from assistant.text.examples.pair import Pair
from assistant.text.segments.document import split
from assistant.training.pairs import as_learned
from assistant.training.schedule import Schedule, schedule
from assistant.userdata.options import Options

if TYPE_CHECKING:
    from assistant.training.trainer import Trainer

BASE = "quick"
STORED_RANK = 16  # the highest in the pool
RANKS = (2, 4, 8, STORED_RANK)
STARTS = ("random", "pool")
DEFAULT = Variant()
RATE = 1e-3  # the best for either start in search.py


@dataclass(frozen=True)
class Run:
    task: str
    pairs: int  # to train on
    texts: int  # to measure on
    sample: int = 0  # picks both, and seeds the training
    split: str = "test"  # on "dev", only the loss is measured
    start: str = "pool"  # or "random", or "own" for the task's shipped adapter
    settings: Variant = DEFAULT
    without: str = ""  # a style left out of the pool, as the task's own always is
    rate: float | None = RATE  # of learning. None is the product's


def twist_parser(description: str | None, texts: int = 60) -> argparse.ArgumentParser:
    parser = parser_for(description)
    parser.add_argument("data", type=Path, help="the folder that holds paper_benchmarks/")
    parser.add_argument("--samples", type=positive, default=3, help="of the training set")
    parser.add_argument("--texts", type=positive, default=texts, help="to measure each run on")
    parser.add_argument("--steps", type=positive, default=50, help="of training, at most")
    parser.add_argument("--count", action="store_true", help="only say how much is left to do")
    return parser


class Runner:
    """Loads each model once, and only if a run needs it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.stored, self._arguments, self._engine = (
            RunStore(arguments.work),
            arguments,
            Engine(),
        )
        self._pool = {name: s for name, s in styles().items() if s.shipped and BASE in s.bases}
        files = (f for s in self._pool.values() for f in (s.adapter_file(BASE), s.profile_file))
        self._weights = digest(file.read_bytes() for file in files)
        self._task = cache(lambda name: task_named(name, arguments.data))
        self._adapter = cache(lambda name: self._pool[name].adapter(BASE))
        self._preservation = cache(lambda *texts: self._rewriter.scorer.preservation(*texts))
        self._index, self._classifier = cache(self._make_index), cache(self._make_classifier)
        self._profile = cache(self._make_profile)

    def run_all(self, experiment: str, arms: Mapping[str, Sequence[Run]]) -> Arms:
        """Does the runs that are not stored, the first sample of every arm first."""
        specs = {label: [self._spec(run) for run in runs] for label, runs in arms.items()}
        left: list[tuple[str, Run]] = []
        for label, run in ((label, run) for label, runs in arms.items() for run in runs):
            spec = self._spec(run)
            if not self.stored.find(spec) and all(spec != self._spec(other) for _, other in left):
                left.append((label, run))
        plans = [(self._schedule(run), run) for _, run in left]
        seen = sum(min(p.steps * p.batch_size, p.epochs * run.pairs) for p, run in plans)
        written = sum(run.texts for _, run in left if run.split == "test")
        print(f"{len(left)} runs left: {seen:,} pairs to train on, {written:,} texts to write")
        if self._arguments.count:
            return {}
        self.stored.plan(experiment, specs)
        for done, (label, run) in enumerate(sorted(left, key=lambda each: each[1].sample), start=1):
            if self.stored.find(self._spec(run)):  # by another experiment, running beside this one
                continue
            results = self._results(run)
            self.stored.add(self._spec(run), results)
            told = f"{label}, {run.task}, sample {run.sample}: loss {results['loss']:.3f}"
            print(f"{done}/{len(left)} {told}", flush=True)
        return self.stored.arms(experiment)[0]

    def _spec(self, run: Run) -> Spec:
        return {
            **{name: value for name, value in asdict(run).items() if name != "rate"},
            "settings": None if run.start == "random" else asdict(run.settings),
            "schedule": asdict(self._schedule(run)),
            "weights": self._weights,
        }

    def _schedule(self, run: Run) -> Schedule:
        plan = schedule(run.pairs, BASE)
        rank = STORED_RANK if run.start == "own" else plan.rank
        rate = run.rate or plan.learning_rate
        steps = min(plan.steps, self._arguments.steps)
        return replace(plan, rank=rank, learning_rate=rate, steps=steps)

    def _results(self, run: Run) -> dict[str, Any]:
        from assistant.training.trainer import Settings as Training

        task, plan, weights = self._task(run.task), self._schedule(run), self._drawn_on(run)
        weighted = [(self._adapter(name), weight) for name, weight in weights.items()]
        start = merged(weighted, run.settings.q, plan.rank, run.sample) if weighted else None
        rate, size = plan.learning_rate, plan.batch_size
        training = Training(plan.rank, rate, size, plan.epochs, plan.steps, seed=run.sample)
        self._trainer.restart(training, start)
        if run.pairs:
            for _ in self._trainer.train(as_learned(task.sample(run.sample, run.pairs))):
                pass
        # Each sample has texts of its own, so that an arm is measured on as many as can be.
        held, first = getattr(task, run.split), run.sample * run.texts
        pairs = list(islice(cycle(held), first, first + min(run.texts, len(held))))
        results = {"drawn_on": weights, "loss": self._trainer.mean_loss(as_learned(pairs))}
        if run.split == "dev":
            return results
        return results | self._written(run.task, self._trainer.adapter(), pairs)

    def _drawn_on(self, run: Run) -> dict[str, float]:
        if run.start != "pool":
            return {run.task: 1} if run.start == "own" else {}
        index = self._index(tuple(n for n in self._pool if n not in (run.task, run.without)))
        return retriever(index, run.settings)(self._profile(run.task, run.sample, run.pairs))

    def _written(self, task: str, adapter: Adapter, pairs: Sequence[Pair]) -> dict[str, Any]:
        self._rewriter.runtime.use([(adapter, 1)])
        sources, classifier = [pair.source for pair in pairs], self._classifier(task)
        cases = [Case(pair.source, (pair.target,)) for pair in pairs]
        outputs = [
            assemble(source, [greedy(self._rewriter, each) for each in split(source)]).output
            for source in sources
        ]

        def tally(texts: Sequence[str]) -> Tally:
            meaning = list(map(self._preservation, sources, texts))
            counted = tally_of(cases, texts, classifier.in_style(sources, texts))
            return {**counted, "preservation": meaning}

        return {
            "outputs": outputs,
            "tally": tally(outputs),
            "copy": tally(sources),
            "classifier": classifier.accuracy.percent,
        }

    def _make_index(self, names: tuple[str, ...]) -> Index:
        return pool_index([self._pool[name] for name in names], BASE)

    def _make_profile(self, task: str, sample: int, size: int) -> Profile:
        return build_profile(self._task(task).sample(sample, size), self._engine.formality.features)

    def _make_classifier(self, name: str) -> StyleClassifier:
        task = self._task(name)
        return StyleClassifier(cases_of(task.test + task.dev + task.train), {})

    @cached_property
    def _trainer(self) -> "Trainer":
        from assistant.training import trainer

        store, needs = self._engine.store, for_training(BASE)
        ensure(store, needs)
        return trainer.Trainer(MODELS[BASE].repository, store.folder(needs[0]), trainer.Settings())

    @cached_property
    def _rewriter(self) -> Rewriter:
        options = Options(model=BASE, runtime="onnx")
        ensure(self._engine.store, self._engine.needs(options))
        return self._engine.rewriter(options)
