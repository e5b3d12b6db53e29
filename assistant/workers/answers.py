"""Answers each request of the window's, inside the worker process."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import psutil

from assistant.models.manifest import BASES
from assistant.userdata.options import Options
from assistant.workers.messages import (
    Check,
    Download,
    EngineFactory,
    Install,
    InstallModel,
    ListModels,
    Load,
    Prepare,
    Rate,
    Rated,
    Recheck,
    RemoveModel,
    Request,
    Rewrite,
    Score,
    Steps,
)
from assistant.workers.speech_messages import Polish
from assistant.workers.style_messages import StyleRequest

if TYPE_CHECKING:
    from assistant.workers.engine import WorkerEngine
    from assistant.workers.scoring import Scoring

_SPARE_BYTES = 3e9  # about what the largest base takes, with its scorers


def answerer(make_engine: EngineFactory) -> Callable[[Request], Steps]:
    """The engine is made by the first request that needs it, and kept."""
    engine = cache(make_engine)

    @cache
    def scoring() -> "Scoring":
        # Imported on call, so that the window's process never loads the sentence splitter.
        from assistant.workers.scoring import Scoring

        return Scoring(engine().formality)

    return lambda request: _answer(engine, scoring, request)


def _answer(engine: EngineFactory, scoring: Callable[[], "Scoring"], request: Request) -> Steps:
    match request:
        case Check(options):
            if plan := engine().plan(options):
                yield Download(plan.description, plan.download_bytes)
        case Install(options):
            yield from engine().install(options)
        case Load(options):
            load(engine(), options)
        case Rewrite(text, options, within, with_left_alone):
            yield from engine().left_alone(text, options) if with_left_alone else ()
            yield from engine().rewrite(text, options, within)
        case Recheck(source, text, options):
            yield engine().recheck(source, text, options)
        case Prepare():
            yield from prepare(engine(), request)
        case Polish():
            yield from _polish(engine(), request)
        case Score():
            yield from scoring().score(request)
        case Rate(texts):
            yield from (Rated(text, scoring().formality(text)) for text in texts)
        case ListModels(options):
            yield from engine().list_models(options)
        case InstallModel(name, options):
            yield from engine().install_model(name, options)
        case RemoveModel(name):
            yield from engine().remove_model(name)
        case _ if isinstance(request, StyleRequest):
            from assistant.workers.styling import answer  # on call, as the scoring is

            yield from answer(engine, request)


def _polish(engine: "WorkerEngine", request: Polish) -> Steps:
    # Imported on call, as the scoring is.
    from assistant.styles.pool import styles
    from assistant.workers.dictation.polishing import polish

    usable = [name for name, style in styles().items() if request.options.model in style.bases]
    options = replace(request.options, candidates=1)  # No alternative is ever shown.
    yield from polish(request.text, options, engine.rewrite, usable)


def load(engine: "WorkerEngine", options: Options) -> None:
    """Nobody has asked for it yet, so it must not make the computer swap, as an added base may."""
    has_room = options.model in BASES and psutil.virtual_memory().available > _SPARE_BYTES
    if has_room and not engine.has_loaded(options) and not engine.plan(options):
        engine.load(options)


def prepare(engine: "WorkerEngine", request: Prepare) -> Iterator[None]:
    """Rewrites a sentence before it is asked for, so that the engine has the result at hand.

    It loads no model and drains no battery. An added base may be too slow to stop in time.
    """
    options = request.options
    if options.model in BASES and engine.has_loaded(options) and not _is_on_battery():
        for _ in engine.rewrite(request.text, options, (request.caret, request.caret)):
            yield None


def _is_on_battery() -> bool:
    try:
        battery = psutil.sensors_battery()
    except (AttributeError, OSError):  # Not every system can tell.
        return False
    return battery is not None and battery.power_plugged is not True
