#!/usr/bin/env python3
"""Run Inkshift from a clone, with nothing but Python installed.

    python run.py [ARGS]         is `inkshift ARGS`
    python run.py test [ARGS]    is `pytest ARGS`

The first run installs the tested versions of the libraries into .venv, beside this file.
"""

# Keep to syntax that Python 3.6 can read, so that it gets as far as the message below.
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        f"inkshift: Python 3.11 or later is needed, and this is {sys.version.split()[0]}; "
        "install a newer one and run this file with it\n"
    )
    sys.exit(2)

from collections.abc import Iterator
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
INKSHIFT = SCRIPTS / ("inkshift.exe" if sys.platform == "win32" else "inkshift")
CONSTRAINTS = Path("packaging", "constraints.txt")
EXTRAS = {"test": "dev", "bench": "bench"}  # by the command that needs each

LOCK = VENV / "inkshift.lock"
RECORD = VENV / "inkshift.json"  # what was installed, written only after success
UNFINISHED = VENV / "inkshift.unfinished"  # left behind by an install that was cut short


class SetupError(Exception):
    pass


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    extras = {EXTRAS[command] for command in arguments[:1] if command in EXTRAS}
    if asks_for_use(arguments):
        extras.add("use")
    try:
        if not is_installed(extras):
            install(extras)
        if testing:
            return run_tests(arguments[1:])
        return become([str(INKSHIFT), *arguments])
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"cannot set up {VENV}: {error}")
    except KeyboardInterrupt:
        say("interrupted; run this again to finish setting up")
        return 128 + signal.SIGINT
    return 2


def asks_for_use(arguments: list[str]) -> bool:
    """Whether the command names the Universal Sentence Encoder, which is an extra."""
    if arguments[:2] == ["models", "download"]:
        return "use" in arguments
    given = {*arguments, *map("{}={}".format, arguments, arguments[1:])}
    return bool(given & {"--preservation=use", "--formality=use"})


def say(message: str) -> None:
    print(f"inkshift: {message}", file=sys.stderr, flush=True)


def pins() -> str:
    content = b"\0".join((ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS))
    return hashlib.sha256(content).hexdigest()


def recorded() -> tuple[str, str, set[str]]:
    """The folder, pins and extras of the last install that finished."""
    try:
        record = json.loads(RECORD.read_bytes())
        return record["root"], record["pins"], set(record["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        return str(ROOT), "", set()


def is_installed(extras: set[str]) -> bool:
    root, old_pins, old_extras = recorded()
    current = root == str(ROOT) and old_pins == pins() and extras <= old_extras
    return current and PYTHON.exists() and INKSHIFT.exists() and not UNFINISHED.exists()


def install(extras: set[str]) -> None:
    def terminate(number: int, _frame: object) -> NoReturn:
        sys.exit(128 + number)  # as an exception, which takes pip down too

    signal.signal(signal.SIGTERM, terminate)
    VENV.mkdir(exist_ok=True)
    with locked() as lock:
        if is_installed(extras):
            return
        root, _, old_extras = recorded()
        extras = extras | old_extras
        # pip does not notice a package that it left half written, and an environment's scripts
        # hold its absolute path.
        rebuild = UNFINISHED.exists() or root != str(ROOT) or not PYTHON.exists()
        UNFINISHED.touch()
        if rebuild:
            say(f"setting up {VENV}, once; this takes some minutes and up to 7 GB")
            create_environment(lock)
        else:
            say(f"updating the libraries in {VENV}")
        project = f".[{','.join(sorted(extras))}]" if extras else "."
        wanted = {"root": str(ROOT), "pins": pins(), "extras": sorted(extras)}
        pip = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check"]
        code = call([*pip, "-c", str(CONSTRAINTS), "-e", project], lock)
        if code == 0:
            RECORD.write_text(json.dumps(wanted), encoding="utf-8")
        # When pip gives up by itself, say for want of a network, it leaves things in order.
        if code >= 0:
            UNFINISHED.unlink()
        if code != 0:
            raise SetupError(
                "pip could not install the libraries (its reason is above); "
                "check the network and the free disk space, then run this again"
            )


def create_environment(lock: int) -> None:
    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path not in (LOCK, UNFINISHED):
            path.unlink()
    # This may be running on the very interpreter that has just been deleted.
    python = getattr(sys, "_base_executable", sys.executable)
    if call([python, "-I", "-m", "venv", str(VENV)], lock) != 0:
        raise SetupError(
            "Python could not make a virtual environment; "
            "on Debian or Ubuntu, run `sudo apt install python3-venv`"
        )


@contextmanager
def locked() -> Iterator[int]:
    """Keeps two first runs from installing over each other."""
    with LOCK.open("ab") as file:
        if not try_lock(file.fileno()):
            say("waiting for another run to finish setting up")
            while not try_lock(file.fileno()):
                time.sleep(0.2)
        yield file.fileno()


def try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError, PermissionError):
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def call(command: list[str], lock: int) -> int:
    """Standard input and output belong to Inkshift, so a set-up step gets neither."""
    # A step that outlives this process goes on holding the lock.
    shared = () if sys.platform == "win32" else (lock,)
    return subprocess.call(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, pass_fds=shared
    )


def run_tests(arguments: list[str]) -> int:
    """pytest finds its settings from the project's folder, so paths to tests are made absolute."""

    def located(argument: str) -> str:
        path = Path(argument.split("::")[0])
        is_path = len(path.parts) > 1 or path.suffix == ".py"
        return str(Path.cwd() / argument) if is_path and os.access(path, os.F_OK) else argument

    arguments = [located(argument) for argument in arguments]
    os.chdir(ROOT)
    return become([str(PYTHON), "-m", "pytest", *arguments])


def become(command: list[str]) -> int:
    """Hand over the streams, the signals and the exit code."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process. Its console sends Ctrl+C to the child as well.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
