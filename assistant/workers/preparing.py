"""Rewrites a sentence before it is asked for, so that the engine has the result at hand."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import psutil

from assistant.models.manifest import BASES
from assistant.workers.messages import Prepare

if TYPE_CHECKING:
    from assistant.workers.engine_protocol import Engine


def prepare(engine: "Engine", request: Prepare) -> Iterator[None]:
    """Nobody has asked for this work, so it loads no model and drains no battery. An added
    backbone may be too slow to stop when the writer goes on."""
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
