"""The experiments' work folder: a file for each finished run, and each experiment's list of runs.

A run is filed under everything that decides its result. So experiments share the runs that they
have in common, and no result outlives a change of settings or of adapters.
"""

import argparse
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from assistant.saving import save_atomically

Spec = Mapping[str, Any]
Record = dict[str, Any]  # a run's results, with its "spec"
Arms = dict[str, list[Record]]  # by label, a record for each sample


class RunStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, spec: Spec) -> Record | None:
        return _read(self._file(spec))

    def add(self, spec: Spec, results: Mapping[str, Any]) -> None:
        _write(self._file(spec), {"spec": spec, **results})

    def plan(self, experiment: str, arms: Mapping[str, Sequence[Spec]]) -> None:
        _write(self._folder / f"{experiment}.json", arms)

    def arms(self, experiment: str) -> tuple[Arms, list[str]]:
        """Of the latest plan: the arms whose runs have all finished, and the others' labels."""
        planned = _read(self._folder / f"{experiment}.json") or {}
        found = {label: [self.find(spec) for spec in specs] for label, specs in planned.items()}
        whole = {label: list(filter(None, runs)) for label, runs in found.items() if all(runs)}
        return whole, [label for label in planned if label not in whole]

    def _file(self, spec: Spec) -> Path:
        return self._folder / "runs" / f"{digest([json.dumps(spec, sort_keys=True).encode()])}.json"


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument(
        "--work", type=Path, default=Path("build/experiments"), help="the folder of results"
    )
    return parser


def positive(typed: str) -> int:
    if int(typed) < 1:
        raise ValueError(typed)
    return int(typed)


def _read(path: Path) -> Record | None:
    return dict(json.loads(path.read_bytes())) if path.exists() else None


def _write(path: Path, content: Mapping[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_atomically(path, json.dumps(content).encode())
