"""The `inkshift` command."""

import argparse
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from importlib.metadata import entry_points, version
from pathlib import Path
from typing import NoReturn

from assistant.cli import (
    bench,
    choices,
    doctor,
    evaluate,
    models,
    rewrite,
    score,
    styles,
    train,
    transcribe,
)
from assistant.cli.arguments import add_command
from assistant.cli.output import tell
from assistant.errors import InkshiftError, InputError
from assistant.models.gpu import is_lack_of_memory
from assistant.system_libraries import cpp_runtime_problem
from assistant.userdata.preferences.store import load, settings_path
from assistant.userdata.upgrade import upgrade

BAD_INPUT = 2
INTERRUPTED = 130  # as shells report SIGINT
PIPE_CLOSED = 141  # and SIGPIPE


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results keep their own line ends, and are UTF-8 whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        if sys.stdout:
            sys.stdout.flush()
    except InkshiftError as error:
        return _fail(str(error))
    except BrokenPipeError:
        _abandon_stdout()
        return PIPE_CLOSED
    except OSError as error:
        if not error.filename:
            _abandon_stdout()
        return _fail(f"{error.filename or 'cannot write the result'}: {error.strerror or error}")
    except (MemoryError, RuntimeError) as error:
        if not is_lack_of_memory(error):
            raise
        return _fail("out of memory; close other programs, or try `--model quick`")
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _run(arguments: list[str]) -> int:
    parser = _Parser(
        prog="inkshift",
        usage="inkshift [FILE]\n       inkshift COMMAND ...",
        description="Changes how you sound, never what you said. Alone, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"inkshift {version('inkshift')}")
    commands = parser.add_subparsers(prog="inkshift", metavar="COMMAND", required=True)
    for module in (rewrite, score, transcribe):
        module.register(commands)
    add_command(commands, "popup", _popup, "rewrite the text selected in another program")
    for module in (styles, choices, train, evaluate, bench, models, doctor):
        module.register(commands)

    if arguments[:1] != ["doctor"] and (problem := cpp_runtime_problem()):
        raise InkshiftError(problem)
    if not arguments:
        return _open_window(None)
    first = arguments[0]
    if len(arguments) == 1 and first not in commands.choices and not first.startswith("-"):
        if not Path(first).exists():
            parser.error(f"{first!r} is neither a file nor a command")
        return _open_window(Path(first))
    options = parser.parse_args(arguments)
    if options.run is not _popup:  # The window does this itself, and shows what it finds.
        upgrade(lambda message: tell(f"inkshift: {message}"))
    return int(options.run(options))


def _popup(args: argparse.Namespace) -> int:
    if not load(settings_path(), lambda problem: tell(f"inkshift: {problem}")).anywhere.enabled:
        raise InputError("the popup is off; turn it on in the window, under Preferences > Anywhere")
    return _open_window(None, popup=True)


def _open_window(file: Path | None, **options: bool) -> int:
    """Found by entry point, since the core never imports the window."""
    return int(entry_points(group="inkshift")["window"].load()(file, **options))


def _fail(message: str) -> int:
    print("inkshift:", *message.splitlines(), file=sys.stderr)
    return BAD_INPUT


def _abandon_stdout() -> None:
    """Python flushes it again at exit, and would report the same failure a second time."""
    if sys.stdout and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
