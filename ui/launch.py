"""The command line's way into the window. Imports no Qt until it is known to work."""

from pathlib import Path

from assistant.errors import InkshiftError
from assistant.speech.formats import is_audio
from assistant.system_libraries import window_problem
from ui.documents.open_file import OpenFile


def launch(file: Path | None, *, popup: bool = False) -> int:
    opened = file and (file.absolute() if is_audio(file) else OpenFile.read(file))
    # Qt aborts the process, past any handler, when it lacks a library or a display.
    if problem := window_problem():
        raise InkshiftError(problem)

    from ui.application import run

    return run(opened, popup=popup)
