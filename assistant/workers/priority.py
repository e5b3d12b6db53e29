"""Lowers this process's priority, so that the user's other programs go first."""

import os
from contextlib import suppress

import psutil

_NICENESS = 10


def lower_priority() -> None:
    """The models use every core, and typing must not wait its turn behind them."""
    # On Linux each thread has a priority of its own, and passes it on to those that it starts.
    ids = [os.getpid()]
    with suppress(psutil.Error):
        ids += [thread.id for thread in psutil.Process().threads()] if psutil.LINUX else []
    for each in ids:
        with suppress(psutil.Error):
            task = psutil.Process(each)
            lower = max(task.nice(), _NICENESS)
            task.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", lower))
