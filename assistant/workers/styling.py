"""Answers the requests about styles and their training, inside the worker process."""

from collections.abc import Iterator

from assistant.styles.archive import export_style, import_style
from assistant.styles.installing import remove
from assistant.styles.pool import find_style
from assistant.text.examples.pairs import read_pairs
from assistant.text.examples.samples import read_samples
from assistant.training.creation.plan import plan_creation
from assistant.training.learning.plan import plan_for
from assistant.workers.messages import Download, EngineFactory, Reply
from assistant.workers.previews import previews
from assistant.workers.style_messages import (
    CheckStyle,
    CheckTraining,
    CreateStyle,
    Examples,
    ExportStyle,
    Imported,
    ImportStyle,
    MapPool,
    PreviewStyles,
    ReadExamples,
    RemoveStyle,
    StyleRequest,
    Train,
)


def answer(engine: EngineFactory, request: StyleRequest) -> Iterator[Reply]:
    match request:
        case PreviewStyles():
            yield from previews(engine().rewrite, request)
        case MapPool(options):
            yield engine().pool_map(options)
        case ReadExamples(path, as_samples=True):
            yield Examples(samples=tuple(read_samples(path)))
        case ReadExamples(path):
            yield Examples(pairs=tuple((pair.source, pair.target) for pair in read_pairs(path)))
        case CheckStyle(spec, options):
            creation = plan_creation(spec, options)
            yield creation.estimate
            if plan := engine().plan_for_training(creation.options):
                yield Download(plan.description, plan.download_bytes)
        case CreateStyle(spec, options, download):
            creation = plan_creation(spec, options)
            yield creation.estimate
            if download:
                yield from engine().install_for_training(creation.options)
            yield from engine().make_style(creation)
        case CheckTraining(options):
            tuning = plan_for(options)
            yield tuning.estimate
            if plan := engine().plan_for_training(tuning.options):
                yield Download(plan.description, plan.download_bytes)
        case Train(options, download):
            tuning = plan_for(options)
            yield tuning.estimate
            if download:
                yield from engine().install_for_training(tuning.options)
            yield from engine().tune(tuning)
        case ExportStyle(name, path, with_pairs):
            export_style(find_style(name), path, with_pairs=with_pairs)
        case ImportStyle(path, name):
            yield Imported(import_style(path, name).name)
        case RemoveStyle(name):
            remove(name)
