"""Looks for models in a folder of any layout: a models folder, a Hub cache or a clone."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from assistant.errors import InputError
from assistant.models.disk import file_size
from assistant.models.manifest import File, Model
from assistant.models.receipts import RECEIPT, read_receipt, recipe
from assistant.results import Progress
from assistant.work import Work

_LONGEST_LFS_POINTER = 1024  # bytes


@dataclass
class Findings:
    """Files by size, since a cache's blobs have lost their names. Hashes decide later."""

    by_size: dict[int, list[Path]] = field(default_factory=dict)
    receipts: list[Path] = field(default_factory=list)
    has_lfs_pointer: bool = False

    def candidates(self, file: File) -> list[Path]:
        return sorted(self.by_size.get(file.size, []), key=lambda path: path.name != file.name)

    def has_source(self, model: Model) -> bool:
        """Judged by the weights, which are the largest file and which no two models share."""
        return max(file.size for file in model.files) in self.by_size

    def conversions(self, model: Model) -> list[tuple[Path, tuple[File, ...]]]:
        """Folders that claim to hold this model as this version of Inkshift converts it."""
        read = ((path.parent, read_receipt(path.parent)) for path in self.receipts)
        return [(folder, found[1]) for folder, found in read if found and found[0] == recipe(model)]


def search(folder: Path) -> Work[Findings]:
    if not os.access(folder, os.R_OK) or not folder.is_dir():
        raise InputError(f"{folder} is not a folder that can be read")
    findings = Findings()
    for parent, _, names in os.walk(folder):
        yield Progress("Looking for models")
        for name in names:
            path = Path(parent, name)
            size = file_size(path)
            findings.by_size.setdefault(size, []).append(path)
            if name == RECEIPT:
                findings.receipts.append(path)
            if path.suffix == ".safetensors" and 0 < size < _LONGEST_LFS_POINTER:
                findings.has_lfs_pointer = True
    return findings
