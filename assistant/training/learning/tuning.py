"""Trains a style on the user's choices, tests the result, and puts it to use if it is better."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from assistant.errors import InputError, StorageError
from assistant.models.adapter import Adapter, save_adapter
from assistant.models.added import peer_of
from assistant.models.gpu import release_memory
from assistant.models.manifest import for_training
from assistant.paths import make_private_folder
from assistant.results import Fallback
from assistant.saving import cannot, save_atomically
from assistant.styles import versions
from assistant.styles.personal import in_use, personal
from assistant.styles.pool import Style
from assistant.training.creation.training import TrainedAdapter
from assistant.training.learning.data import digest
from assistant.training.learning.gate import fact_cases, reason_to_discard
from assistant.training.learning.plan import CHECKPOINT_FILE, CHOICES_FILE, TrainingPlan
from assistant.training.pairs import as_learned
from assistant.training.reports import (
    HeldBackExample,
    TimedProgress,
    TrainingStep,
    TuningOutcome,
    TuningReport,
)
from assistant.training.schedule import EXAMPLES_SHOWN
from assistant.userdata.choices.store import ChoiceStore

if TYPE_CHECKING:
    from assistant.rewriting.engine import Engine

_BATCH_SIZE = 4
_CHECKPOINT_EVERY = 3  # steps
_KEPT = "It did better on the choices that were held back, and no worse on the fact checks."


def tune(engine: "Engine", plan: TrainingPlan) -> Generator[TuningReport, None, None]:
    """Ends with a `TuningOutcome`. Close it to cancel: the next run goes on from there."""
    style, base, data = plan.style, plan.options.model, plan.data
    folders = {need: engine.store.folder(need) for need in engine.training_needs(plan.options)}
    with _locked_work_folder(style, base) as work:
        active, old = versions.history(style, base).active, in_use(style, base)
        start = old.adapter(base)
        if not plan.estimate.resumes:
            versions.erase(work / CHECKPOINT_FILE)
        save_atomically(work / CHOICES_FILE, "\n".join(plan.digests).encode(), private=True)
        engine.unload()  # There is seldom room for two copies of the base.
        try:
            trained = yield from _train(plan, start, folders[for_training(base)[0]], work)
        finally:
            release_memory()
        _require_unchanged(plan, active, work)
        file = work / "adapter.safetensors"
        save_adapter(trained.adapter, file)
        version = versions.Version(
            0,
            plan.planned,
            data.trained_on,
            trained.loss_before,
            trained.loss_after,
            parent=active.number if active else None,
            may_change=data.may_change,
            pet_phrases=tuple(sorted({*data.pet_phrases, *old.card.pet_phrases})),
            contractions=data.contractions,
        )
        facts_before, before = yield from _evaluate(engine, plan, old, second=False)
        new = personal(style, base, version, file)
        facts_after, after = yield from _evaluate(engine, plan, new, second=True)
        reason = reason_to_discard(
            trained.loss_before, trained.loss_after, facts_before, facts_after
        )
        _require_unchanged(plan, active, work)
        if reason:
            versions.note_try(style, base, version.time)
        else:
            version = versions.add(style, base, version, file)
        versions.erase(work)
    tried = zip(data.held_back, before, after, strict=False)
    yield TuningOutcome(
        style.name,
        base,
        None if reason else version.number,
        reason or _KEPT,
        data.trained_on,
        len(data.held_back),
        trained.loss_before,
        trained.loss_after,
        facts_before,
        facts_after,
        len(fact_cases()),
        tuple(HeldBackExample(pair.source, pair.target, *outputs) for pair, *outputs in tried),
    )


def _require_unchanged(
    plan: TrainingPlan, started_from: versions.Version | None, work: Path
) -> None:
    """Another program may have forgotten the choices, or rolled back, while this one trained."""
    if not set(plan.digests) <= set(map(digest, ChoiceStore().all())):
        cause = "some of the choices were changed or deleted"
    elif versions.history(plan.style, plan.options.model).active != started_from:
        cause = "another version was put to use"
    else:
        return
    versions.erase(work)
    raise InputError(f"{cause} during training, so its result was discarded; train again")


@contextmanager
def _locked_work_folder(style: Style, base: str) -> Iterator[Path]:
    work = versions.unfinished_folder(style, base)
    lock = FileLock(work.with_name(".training"), blocking=False, thread_local=False)
    try:
        make_private_folder(work.parent)
        lock.acquire()
        work.mkdir(exist_ok=True)
    except Timeout:
        raise InputError(f"{style.name} is being trained already; wait for that to end") from None
    except OSError as error:
        lock.release()
        raise StorageError(cannot("write", work, error)) from error
    try:
        yield work
    finally:
        lock.release()


def _train(
    plan: TrainingPlan, start: Adapter, base_folder: Path, work: Path
) -> Generator[TuningReport, None, TrainedAdapter]:
    yield TimedProgress("Loading the model for training", seconds_left=plan.estimate.seconds)
    # Imported only now, since torch takes seconds.
    from transformers.utils.logging import disable_progress_bar

    from assistant.training.trainer import Settings, Trainer

    disable_progress_bar()
    settings = Settings(
        rank=max(len(factors.down) for factors in start.layers.values()),
        learning_rate=peer_of(plan.options.model).rates.choices,
        batch_size=_BATCH_SIZE,
        checkpoint_every=_CHECKPOINT_EVERY,
    )
    trainer = Trainer(start.base, base_folder, settings, start, device=plan.estimate.device)
    held_back = as_learned(plan.data.held_back, as_typed=plan.style.card.as_typed)
    loss_before = trainer.mean_loss(held_back)
    started = time.monotonic()
    for count, step in enumerate(trainer.train(plan.data.training, work / CHECKPOINT_FILE), 1):
        if step.notice:
            yield Fallback(step.notice)
        left = (time.monotonic() - started) / count * (step.total - step.done)
        yield TrainingStep(
            "Training", step.done, step.total, left + plan.testing_seconds, step.loss
        )
    loss_after = trainer.mean_loss(held_back)
    if notice := trainer.take_notice():
        yield Fallback(notice)
    return TrainedAdapter(trainer.adapter(), loss_before, loss_after)


def _evaluate(
    engine: "Engine", plan: TrainingPlan, style: Style, *, second: bool
) -> Generator[TimedProgress, None, tuple[int, list[str]]]:
    """How many fact checks it passes, and its rewrites of the user's own sentences."""
    cases, sources = fact_cases(), [pair.source for pair in plan.data.held_back[:EXAMPLES_SHOWN]]
    jobs = [(case.text, 1) for case in cases] + [(s, plan.options.candidates) for s in sources]
    results, total = [], 2 * len(jobs)
    for done, (text, count) in enumerate(jobs, second * len(jobs)):
        left = plan.testing_seconds * (1 - done / total)
        yield TimedProgress("Comparing before and after", done, total, left)
        options = replace(plan.options, candidates=count)
        results.append(engine.rewrite_in([(style, 1.0)], text, options))
    passed = sum(case.passes(result) for case, result in zip(cases, results, strict=False))
    return passed, [result.output for result in results[len(cases) :]]
