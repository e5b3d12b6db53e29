"""Trains a new style from the merge, and measures it on the pairs that were held back."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import ModelError
from assistant.models.adapter import Adapter
from assistant.results import Fallback
from assistant.text.examples.pair import Pair
from assistant.training.creation.timeline import Stage, Timeline
from assistant.training.pairs import as_learned
from assistant.training.reports import TimedProgress
from assistant.training.schedule import FEW_PAIRS, Schedule, rate_share


@dataclass(frozen=True)
class TrainedAdapter:
    adapter: Adapter
    loss_before: float
    loss_after: float


def train_from_merge(
    start: Adapter,
    base_folder: Path,
    plan: Schedule,
    training: Sequence[Pair],
    held_back: Sequence[Pair],
    timeline: Timeline,
    device: str,
) -> Generator[TimedProgress | Fallback, None, TrainedAdapter]:
    yield timeline.at(Stage.LOADING)
    # Imported only now, since torch takes seconds and the preview need not wait for it.
    from transformers.utils.logging import disable_progress_bar

    from assistant.training.trainer import Settings, Trainer

    disable_progress_bar()
    settings = Settings(
        rank=plan.rank,
        learning_rate=plan.learning_rate,
        batch_size=plan.batch_size,
        epochs=plan.epochs,
        max_steps=plan.steps,
    )
    trainer = Trainer(start.base, base_folder, settings, start, device=device)
    yield timeline.at(Stage.LOADING)
    loss_before = trainer.mean_loss(as_learned(held_back))
    if len(training) <= FEW_PAIRS:
        rate = plan.learning_rate * rate_share(trainer.mean_loss(as_learned(training)))
        trainer.restart(replace(settings, learning_rate=rate), start)
    yield timeline.at(Stage.TRAINING, 0, plan.steps)
    for step in trainer.train(as_learned(training)):
        if step.notice:
            yield Fallback(step.notice)
        yield timeline.at(Stage.TRAINING, step.done, step.total)
    yield timeline.at(Stage.COMPARING)
    loss_after = trainer.mean_loss(as_learned(held_back))
    if not math.isfinite(loss_after):
        raise ModelError("training went astray, so no style was made; try other examples")
    return TrainedAdapter(trainer.adapter(), loss_before, loss_after)
