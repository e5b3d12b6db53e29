"""Installs models for someone else's program, by running `inkshift models download`.

A conversion is a spawned child, which runs its parent's main script again. In a script with no
`__main__` guard, that child would ask for the same model and wait for ever on its parent's lock.
"""

import os
import subprocess
import sys
from collections.abc import Iterable

from assistant.errors import ModelError
from assistant.models.manifest import Need
from assistant.models.store import ModelStore

_FAILURE = "inkshift: "  # starts the one line with which a command fails


def require(store: ModelStore, needs: Iterable[Need], *, download: bool) -> None:
    """Silent if `needs` are ready. Otherwise installs them if `download`, and else names them."""
    names = [step.model.name for step in store.plan(needs).steps]
    if names and not download:
        raise ModelError(
            "a model is not ready; pass download=True, "
            f"or run `inkshift models download {' '.join(names)}`"
        )
    if names:
        _install(store, names)


def _install(store: ModelStore, names: list[str]) -> None:
    """Progress goes to stderr."""
    settings = {
        "INKSHIFT_MODELS": str(store.root),
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": "utf-8",
    }
    cause = ""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "assistant", "models", "download", *names],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | settings,
    ) as command:
        try:
            for line in command.stderr or ():
                if line.startswith(_FAILURE):
                    cause = line.removeprefix(_FAILURE).strip()
                elif sys.stderr:
                    sys.stderr.write(line)
        except BaseException:
            command.kill()  # A download resumes where it stopped.
            raise
    if command.returncode:
        raise ModelError(cause or f"installing {', '.join(names)} stopped early; try again")
