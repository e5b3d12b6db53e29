#!/usr/bin/env python3
"""Run Inkshift from a clone, with nothing but Python installed.

    python run.py [ARGS]         is `inkshift ARGS`
    python run.py test [ARGS]    is `pytest ARGS`

The first run installs the tested versions of the libraries into .venv, beside this file, with the
build of torch that suits this computer.
"""

# Keep to syntax that Python 3.6 can read, so that it gets as far as the message below.
import hashlib
import importlib
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, suppress
from pathlib import Path

# The pinned libraries have wheels for these, as packaging/check_wheels.py verifies.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS = 14

if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
    sys.stderr.write(
        f"inkshift: Python 3.{OLDEST_PYTHON[1]} to 3.{NEWEST_PYTHON[1]} is needed, and this is "
        f"{sys.version.split()[0]}; install one of those and run this file with it\n"
    )
    sys.exit(2)

import tomllib  # noqa: E402
from collections.abc import Iterator  # noqa: E402
from typing import NoReturn  # noqa: E402

ROOT = Path(__file__).resolve().parent
CONSTRAINTS = Path("packaging", "constraints.txt")
EXTRAS = {"test": "dev", "bench": "bench"}  # by the command that needs each

# The libraries of the window and of speech are treated as one more extra, which the commands that
# work on text alone do not wait for.
DESKTOP = "desktop"
DESKTOP_LIBRARIES = {"av", "openai-whisper", "PySide6-Essentials", "silero-vad", "sounddevice"}
TEXT_COMMANDS = ("rewrite", "score")
# openai-whisper also asks for triton, a gigabyte of GPU compiler that Inkshift never calls.
WHISPER_NEEDS = ("more-itertools", "numba", "tiktoken")

LONGEST_WINDOWS_PATH = 259  # characters
LONGEST_LIBRARY_PATH = 198  # within an environment: a licence file of torch


def fits_path_limit(environment: Path) -> bool:
    if platform.system() != "Windows":
        return True
    registry = importlib.import_module("winreg")
    name = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    with suppress(OSError), registry.OpenKey(registry.HKEY_LOCAL_MACHINE, name) as key:
        if registry.QueryValueEx(key, "LongPathsEnabled")[0]:
            return True
    return len(str(environment)) + LONGEST_LIBRARY_PATH <= LONGEST_WINDOWS_PATH


def environment_folder() -> Path:
    """Beside this file, unless Windows would find the libraries' paths too long there."""
    name = hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:6]
    short = Path(os.environ.get("LOCALAPPDATA") or Path.home(), "inkshift", name)
    return ROOT / ".venv" if fits_path_limit(ROOT / ".venv") else short


VENV = environment_folder()
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")
INKSHIFT = SCRIPTS / ("inkshift.exe" if sys.platform == "win32" else "inkshift")
PIP = [str(PYTHON), "-I", "-m", "pip", "install", "--disable-pip-version-check"]

LOCK = VENV / "inkshift.lock"
RECORD = VENV / "inkshift.json"  # what was installed, written only after success
# Left behind by an install that failed or was cut short. It names any GPU build of torch that
# the environment had before.
UNFINISHED = VENV / "inkshift.unfinished"


class SetupError(Exception):
    pass


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    extras = {EXTRAS[command]} if command in EXTRAS else set()
    if command not in TEXT_COMMANDS:
        extras.add(DESKTOP)
    if asks_for_use(arguments):
        extras.add("use")
    try:
        if not is_installed(extras):
            require_supported_computer()
            install(extras)
        if command == "test":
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
    _, old_pins, old_extras = recorded()
    return is_usable() and old_pins == pins() and extras <= old_extras and INKSHIFT.exists()


def is_usable() -> bool:
    """Whether the environment is whole, and was made in this folder by this version of Python.

    pip does not notice a package that it left half written, and scripts hold absolute paths.
    """
    try:
        lines = (VENV / "pyvenv.cfg").read_text("utf-8").splitlines()
        made = dict(line.partition(" = ")[::2] for line in lines)
        has_python = PYTHON.exists() and Path(made["home"]).exists()
        same_python = made["version"].startswith("{}.{}.".format(*sys.version_info))
    except (OSError, ValueError, KeyError):
        return False
    return has_python and same_python and recorded()[0] == str(ROOT) and not UNFINISHED.exists()


def require_supported_computer() -> None:
    """Refuses at once what pip would fail on after minutes, for want of a wheel."""
    system = platform.system()
    if sys.maxsize < 2**32 or (system == "Windows" and sysconfig.get_platform() != "win-amd64"):
        raise SetupError("a 64-bit Python is needed, and on Windows the one for x64 (AMD64)")
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise SetupError("this Python is a free-threaded build; run this file with the usual one")
    if system == "Darwin" and platform.machine() != "arm64":
        raise SetupError("on a Mac, Apple silicon is needed, with a Python built for it (arm64)")
    if system == "Darwin" and int(platform.mac_ver()[0].split(".")[0]) < OLDEST_MACOS:
        raise SetupError(f"macOS {OLDEST_MACOS} or later is needed")
    if not fits_path_limit(VENV):
        raise SetupError(
            "Windows would find the libraries' paths too long; "
            "move this folder to a short path, such as C:\\inkshift"
        )


def install(extras: set[str]) -> None:
    def terminate(number: int, _frame: object) -> NoReturn:
        sys.exit(128 + number)  # as an exception, which takes pip down too

    signal.signal(signal.SIGTERM, terminate)
    VENV.mkdir(parents=True, exist_ok=True)
    with locked() as lock:
        if is_installed(extras):
            return
        extras = extras | recorded()[2]
        record = {"root": str(ROOT), "pins": pins(), "extras": sorted(extras)}
        libraries, whisper = requirements(extras)
        is_update = is_usable()
        if is_update:
            say(f"updating the libraries in {VENV}")
            # Without a network this fails, and the environment is still whole.
            pip_install(["--dry-run", "--no-deps", "--quiet", *libraries], CONSTRAINTS, lock)
        if not UNFINISHED.exists():
            build = installed_torch().partition("+")[2]
            UNFINISHED.write_text("" if build == "cpu" else build, encoding="utf-8")
        if not is_update:
            say(f"setting up {VENV}, once; this takes some minutes and up to 7 GB")
            create_environment(lock)
        constraints = choose_torch(lock)
        pip_install(["torch", *libraries], constraints, lock)
        pip_install(["--no-deps", *whisper, "-e", "."], constraints, lock)
        RECORD.write_text(json.dumps(record), encoding="utf-8")
        UNFINISHED.unlink()


def requirements(extras: set[str]) -> tuple[list[str], list[str]]:
    """Those that are installed with their dependencies, torch aside, and those without."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = project["optional-dependencies"]
    pending = [*project["dependencies"], *(f"inkshift[{e}]" for e in sorted(extras - {DESKTOP}))]
    libraries: list[str] = []
    whisper: list[str] = []
    while pending:
        requirement = pending.pop(0)
        name, rest = re.findall(r"([\w.-]+)(.*)", requirement)[0]
        if name == "inkshift":
            pending += groups[rest.strip("[]")]
        elif name == "torch" or (name in DESKTOP_LIBRARIES and DESKTOP not in extras):
            continue
        elif name == "openai-whisper":
            whisper.append(requirement)
            libraries += WHISPER_NEEDS
        else:
            libraries.append(requirement)
    return libraries, whisper


def pip_install(arguments: list[str], constraints: Path, lock: int) -> None:
    if call([*PIP, "--no-warn-conflicts", "-c", str(constraints), *arguments], lock) != 0:
        raise SetupError(
            "pip could not install the libraries (its reason is above); "
            "check the network and the free disk space, then run this again"
        )


def choose_torch(lock: int) -> Path:
    """Installs the right build unless it is pip's usual one. Gives the constraints for the rest."""
    pinned = (ROOT / CONSTRAINTS).read_text("utf-8")
    version = re.findall(r"^torch==(\S+)", pinned, re.MULTILINE)[0]
    present, gpu_build = installed_torch(), UNFINISHED.read_text("utf-8")
    build = torch_build()
    if present and gpu_build and build == "cpu":
        build = gpu_build  # The driver may be failing only for now.
    usual = "cu130" if platform.system() == "Linux" else "cpu"
    if present.partition("+")[0] == version and (gpu_build or build == "cpu"):
        return CONSTRAINTS
    if (build == usual and not present) or platform.system() == "Darwin":
        return CONSTRAINTS
    if install_torch(version, build, lock):
        return CONSTRAINTS

    failure = f"the {build} build of torch {version} could not be downloaded"
    if present:
        say(f"{failure}, so torch {present} is kept")
        relaxed = VENV / "constraints.txt"
        relaxed.write_text(pinned.replace(f"torch=={version}", "torch"), encoding="utf-8")
        return relaxed
    if gpu_build and usual == "cpu":
        raise SetupError(f"{failure}; run this again, or delete {VENV} to do without the GPU")
    if build == "cpu":
        outcome = "is several gigabytes larger"
    else:
        outcome = f"may leave the GPU unused; to try again later, delete {VENV}"
    say(f"{failure}, so pip's usual build is installed, which {outcome}")
    return CONSTRAINTS


def torch_build() -> str:
    """PyTorch's name for the build that suits this computer's NVIDIA GPU, or "cpu"."""
    query = ["nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"]
    try:
        answer = subprocess.check_output(
            query, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, text=True, timeout=30
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return "cpu"
    cards = re.findall(r"(\d+)[\d.]*, (\d+\.\d+)", answer)
    capability, driver = max(((float(c), int(d)) for d, c in cards), default=(0.0, 0))
    # CUDA 13 needs driver 580 and Turing (7.5). CUDA 12.6 runs Maxwell (5.0) to Hopper (9.0).
    if capability >= 10 or (capability >= 7.5 and driver >= 580):
        return "cu130"
    return "cu126" if capability >= 5 else "cpu"


def installed_torch() -> str:
    """Such as "2.13.0+cu130", or nothing. Importing torch would take seconds."""
    libraries = "Lib" if sys.platform == "win32" else "lib/python*"
    for path in VENV.glob(f"{libraries}/site-packages/torch/version.py"):
        return "".join(re.findall(r"__version__ = '(.+)'", path.read_text("utf-8")))
    return ""


def install_torch(version: str, build: str, lock: int) -> bool:
    """From pip's own sources if they have that build, or else with uv, which knows PyTorch's."""
    say(f"installing the {build} build of torch")
    torch = ["--no-deps", f"torch=={version}+{build}"]
    if call([*PIP, *torch], lock, hide_errors=True) == 0:
        return True
    uv = [str(PYTHON), "-I", "-m", "uv", "pip", "install", "--no-cache", "--system-certs"]
    return (
        call([*PIP, "-c", str(CONSTRAINTS), "uv"], lock) == 0
        and call([*uv, "--python", str(PYTHON), "--torch-backend", build, *torch], lock) == 0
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


def call(command: list[str], lock: int, *, hide_errors: bool = False) -> int:
    """Standard input and output belong to Inkshift, so a set-up step gets neither."""
    # A step that outlives this process goes on holding the lock.
    shared = () if sys.platform == "win32" else (lock,)
    return subprocess.call(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        stderr=subprocess.DEVNULL if hide_errors else None,
        pass_fds=shared,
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
