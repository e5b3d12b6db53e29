"""Makes a style from a few examples, as TWIST does: retrieve, merge, then train."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.errors import InputError
from assistant.models.gpu import release_memory
from assistant.models.manifest import for_training
from assistant.results import Result
from assistant.styles.pool import Style, styles
from assistant.styles.profile import Profile, build_profile
from assistant.styles.twist.index import pool_index
from assistant.styles.twist.merge import merged
from assistant.styles.twist.settings import DEFAULT
from assistant.text.examples.pair import Pair
from assistant.training.creation.draft import PendingStyle, card_for, install_for
from assistant.training.creation.habits import habits_of
from assistant.training.creation.neutral import NEUTRAL_STYLES, pair_for
from assistant.training.creation.plan import CreationPlan
from assistant.training.creation.selection import hold_back
from assistant.training.creation.spec import MIN_CHANGED
from assistant.training.creation.timeline import Stage, Timeline, expected_seconds
from assistant.training.creation.training import train_from_merge
from assistant.training.reports import (
    Created,
    CreationReport,
    HeldBackExample,
    MergePreview,
    MergeWeights,
    TimedProgress,
)
from assistant.training.schedule import EXAMPLES_SHOWN, schedule

if TYPE_CHECKING:
    from assistant.rewriting.engine import Engine

_PROFILED = 300  # pairs; as many as a shipped style has
_PARAPHRASES = 2  # candidates from each neutral style


def make_style(engine: "Engine", creation: CreationPlan) -> Generator[CreationReport, None, None]:
    """Ends with `Created`. Close it to cancel: nothing is installed before that."""
    base, selection = creation.options.model, creation.selection
    folders = {need: engine.store.folder(need) for need in engine.training_needs(creation.options)}
    base_folder = folders[for_training(base)[0]]
    timeline = Timeline(expected_seconds(len(selection), base, from_samples=not selection.pairs))
    pairs = list(selection.pairs)
    if not pairs:
        pairs = yield from _paraphrased(engine, creation, timeline)
        timeline.expected = expected_seconds(len(pairs), base, from_samples=True)
    training, held_back = hold_back(pairs)
    plan, shown = schedule(len(training), base), held_back[:EXAMPLES_SHOWN]

    profile = yield from _profile(engine, training[:_PROFILED], timeline)
    pool = styles()
    weights = pool_index(pool, base).weights(profile)
    yield MergeWeights(tuple(weights.items()))
    weighted = [(pool[name].adapter(base), weight) for name, weight in weights.items()]
    start = merged(weighted, DEFAULT.q, plan.rank, DEFAULT.seed)
    del weighted
    existing = creation.existing
    card = (
        existing.card if existing else card_for(creation, pairs, habits_of(pairs, engine.verifier))
    )
    draft = PendingStyle(creation.name, base, card, profile, start)

    # Staged twice, so that a process killed in the long wait between leaves nothing on disk.
    with draft.staged() as style:
        before = yield from _rewrite_examples(
            engine, creation, style, shown, timeline, Stage.PREVIEWING
        )
    trials = [
        HeldBackExample(p.source, p.target, text) for p, text in zip(shown, before, strict=True)
    ]
    yield MergePreview(tuple(trials))

    engine.unload()  # There is seldom room for two copies of the base.
    try:
        trained = yield from train_from_merge(
            start, base_folder, plan, training, held_back, timeline, creation.device
        )
    finally:
        release_memory()

    with replace(draft, adapter=trained.adapter).staged() as style:
        after = yield from _rewrite_examples(
            engine, creation, style, shown, timeline, Stage.COMPARING
        )
        name = install_for(creation, style, pairs).name
    yield Created(
        name,
        base,
        trained_on=min(len(training), plan.steps * plan.batch_size),
        held_back=len(held_back),
        loss_before=trained.loss_before,
        loss_after=trained.loss_after,
        trials=tuple(replace(t, after=text) for t, text in zip(trials, after, strict=True)),
    )


def _paraphrased(
    engine: "Engine", creation: CreationPlan, timeline: Timeline
) -> Generator[TimedProgress, None, list[Pair]]:
    sentences, options = creation.selection.sentences, creation.options
    pool = styles()
    neutral = [pool[n] for n in NEUTRAL_STYLES if n in pool and options.model in pool[n].bases]

    def rewrite(style: Style, text: str) -> Result:
        return engine.rewrite_in([(style, 1.0)], text, replace(options, candidates=_PARAPHRASES))

    pairs: dict[str, Pair] = {}
    for done, sentence in enumerate(sentences):
        yield timeline.at(Stage.PARAPHRASING, done, len(sentences))
        if pair := pair_for(sentence, neutral, rewrite):
            pairs.setdefault(pair.source.casefold(), pair)
    if len(pairs) < MIN_CHANGED:
        raise InputError(
            f"only {len(pairs)} of the {len(sentences)} sentences could be put into other words; "
            "give more of the writing, or give pairs"
        )
    return list(pairs.values())


def _profile(
    engine: "Engine", pairs: Sequence[Pair], timeline: Timeline
) -> Generator[TimedProgress, None, Profile]:
    features = {}
    for pair in pairs:
        yield timeline.at(Stage.STUDYING)
        for text in (pair.source, pair.target):
            features[text] = engine.formality.features(text)
    return build_profile(pairs, features.__getitem__)


def _rewrite_examples(
    engine: "Engine",
    creation: CreationPlan,
    style: Style,
    pairs: Sequence[Pair],
    timeline: Timeline,
    stage: Stage,
) -> Generator[TimedProgress, None, list[str]]:
    outputs: list[str] = []
    yield timeline.at(stage, 0, len(pairs))
    for pair in pairs:
        outputs.append(engine.rewrite_in([(style, 1.0)], pair.source, creation.options).output)
        yield timeline.at(stage, len(outputs), len(pairs))
    return outputs
