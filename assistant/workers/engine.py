"""The engine, with the further work that the window asks for. The tests' fake replaces it all."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.models.plan import Plan
from assistant.results import Progress
from assistant.rewriting.engine import Blend, Engine
from assistant.rewriting.rewriter import Rewriter
from assistant.styles.pool import styles
from assistant.styles.twist.pool_map import PoolMap
from assistant.text.segments.document import left_alone
from assistant.text.segments.left_alone import LeftAlone
from assistant.training.reports import CreationReport, TuningReport
from assistant.userdata.options import Options

if TYPE_CHECKING:
    from assistant.training.creation.plan import CreationPlan
    from assistant.training.learning.plan import TrainingPlan


class WorkerEngine(Engine):
    """Its imports are made on call, so that the first rewrite does not wait for them."""

    def left_alone(self, text: str, options: Options) -> list[LeftAlone]:
        return left_alone(text, options.outline)

    def load(self, options: Options) -> None:
        """A short rewrite loads all that the next one needs, and reads the prompt's opening."""
        list(self.rewrite("thanks", replace(options, candidates=1, outline=None)))

    def rewriter(self, options: Options, blend: Blend = ()) -> Rewriter:
        """A base takes more memory while it loads than afterwards, so the scorers wait for it."""
        self.load_base(options)
        return super().rewriter(options, blend)

    def pool_map(self, options: Options) -> PoolMap:
        from assistant.styles.twist.index import pool_index

        return pool_index(styles(), options.model).layout()

    def plan_for_training(self, options: Options) -> Plan:
        return self.store.plan(self.training_needs(options))

    def install_for_training(self, options: Options) -> Iterator[Progress]:
        return self.store.install(self.training_needs(options))

    def make_style(self, creation: "CreationPlan") -> Iterator[CreationReport]:
        from assistant.training.creation.making import make_style

        return make_style(self, creation)

    def tune(self, plan: "TrainingPlan") -> Iterator[TuningReport]:
        from assistant.training.learning.tuning import tune

        return tune(self, plan)
