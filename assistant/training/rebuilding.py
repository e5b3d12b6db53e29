"""Trains the shipped styles for an added base, from the corpus, as the recipes do for ours."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import InputError, ModelError
from assistant.models.adapter import save_adapter
from assistant.models.added import (
    Built,
    backbones_folder,
    find_backbone,
    peer_of,
    save_backbone,
)
from assistant.results import Fallback, Progress
from assistant.styles.pool import Style
from assistant.styles.twist.svd import truncated
from assistant.text.examples.pair import Pair
from assistant.training.corpus import all_formal_pairs, read_corpus, style_pairs
from assistant.training.pairs import as_learned
from assistant.training.reports import TrainingStep
from assistant.training.trainer import Settings, Trainer

_CHECKPOINT_EVERY = 10  # steps
_TESTED = 16  # pairs of a style's test split


@dataclass(frozen=True)
class Job:
    style: Style
    settings: Settings
    built: Built  # as it will be recorded
    pairs: Sequence[Pair] = field(repr=False)


@dataclass(frozen=True)
class Rebuilt:
    """The losses are on pairs that nothing is trained on, in nats a token."""

    style: str
    steps: int
    loss_before: float
    loss_after: float


def jobs_for(base: str, formal: Style, wanted: Sequence[Style], most: int | None) -> list[Job]:
    """What is left to do, `formal` first, since the others start from it.

    An adapter is replaced only by one that is trained for longer, or from a `formal` that was.
    """
    built, rates = find_backbone(base).built, peer_of(base).rates
    others = Settings(rank=8, learning_rate=rates.style, batch_size=5)

    def has(style: Style) -> Built:
        try:
            style.adapter(base)
        except (InputError, ModelError):
            return Built(0, 0)
        return built.get(style.folder.name, Built(0, 0))

    jobs, formal_steps = [], has(formal).steps
    if formal in wanted or not formal_steps:
        job = _job(formal, Settings(learning_rate=rates.formal), all_formal_pairs(), most, 0)
        if job.built.steps > formal_steps:
            jobs, formal_steps = [job], job.built.steps
    for style in wanted:
        if style != formal:
            job = _job(style, others, style_pairs(style.folder.name), most, formal_steps)
            old, new = has(style), job.built
            if (new.steps, new.formal_steps) > (old.steps, old.formal_steps):
                jobs.append(job)
    return jobs


def _job(
    style: Style, settings: Settings, pairs: Sequence[Pair], most: int | None, formal_steps: int
) -> Job:
    whole = math.ceil(len(pairs) / settings.batch_size)
    steps = min(whole, most or whole)
    settings = replace(settings, max_steps=steps, checkpoint_every=_CHECKPOINT_EVERY)
    return Job(style, settings, Built(steps, formal_steps), pairs)


def rebuild(
    base: str, folder: Path, formal: Style, jobs: Sequence[Job], device: str
) -> Generator[Progress | Rebuilt, None, None]:
    """Each style can be used as soon as it is done. Close it to stop: the next run goes on."""
    with _alone(base):
        yield Progress("Loading the model for training")
        trainer = Trainer(base, folder, jobs[0].settings, device=device)
        left = sum(job.built.steps * job.settings.batch_size for job in jobs)  # pairs
        for job in jobs:
            yield from _train(trainer, base, formal, job, left)
            left -= job.built.steps * job.settings.batch_size


def _train(
    trainer: Trainer, base: str, formal: Style, job: Job, pairs_left: int
) -> Iterator[Progress | Rebuilt]:
    style, settings = job.style, job.settings
    start = None if style == formal else truncated(formal.adapter(base), settings.rank)
    trainer.restart(settings, start)
    tests = read_corpus(style.folder.name, "test")[:_TESTED]
    tests = as_learned(tests, as_typed=style.card.as_typed)
    loss_before = trainer.mean_loss(tests)
    file = style.adapter_file(base)
    checkpoint, started = file.with_suffix(".checkpoint"), time.monotonic()
    for count, step in enumerate(trainer.train(job.pairs, checkpoint), 1):
        if step.notice:
            yield Fallback(step.notice)
        steps_left = pairs_left / settings.batch_size - step.done
        seconds = (time.monotonic() - started) / count * steps_left
        yield TrainingStep(f"Training {style.name}", step.done, step.total, seconds, step.loss)
    loss_after = trainer.mean_loss(tests)
    if not math.isfinite(loss_after):
        checkpoint.unlink(missing_ok=True)
        raise ModelError(f"training {style.name} went astray on this model; try --device cpu")
    save_adapter(truncated(trainer.adapter(), settings.rank), file)
    backbone = find_backbone(base)
    save_backbone(replace(backbone, built={**backbone.built, style.folder.name: job.built}))
    checkpoint.unlink(missing_ok=True)
    yield Rebuilt(style.name, job.built.steps, loss_before, loss_after)


@contextmanager
def _alone(base: str) -> Iterator[None]:
    lock = FileLock(backbones_folder() / base / ".lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("styles are being trained for this model already; wait for that") from None
    try:
        yield
    finally:
        lock.release()
