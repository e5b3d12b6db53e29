"""Keeps what was typed into New Style, until it has become a style or is deleted."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from assistant.errors import StorageError
from assistant.paths import data_folder, make_private_folder
from assistant.saving import free_name, save_atomically, storing

VERSION = 1


@dataclass(frozen=True)
class StyleDraft:
    name: str = ""
    description: str = field(default="", repr=False)
    model: str = ""
    pairs: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # A side may be empty.
    samples: str = field(default="", repr=False)
    uses_samples: bool = False


def style_draft_path() -> Path:
    return data_folder() / "new-style.json"


def save_style_draft(path: Path, draft: StyleDraft) -> None:
    """One with no examples leaves no file."""
    with storing("write", path):
        if draft.pairs or draft.samples.strip():
            make_private_folder(path.parent)
            content = json.dumps({"version": VERSION, **asdict(draft)}).encode()
            save_atomically(path, content, private=True)
        elif path.exists():
            path.unlink()


def load_style_draft(path: Path) -> StyleDraft | None:
    """A file that cannot be used is renamed, so that no save replaces it, and is an error."""
    with storing("read", path):
        if not path.exists():
            return None
        if draft := _parse(path.read_bytes()):
            return draft
        aside = path.rename(free_name(path, "unread"))
    raise StorageError(
        f"the examples from last time are damaged, or from a newer Inkshift; they are in {aside}"
    )


def _parse(content: bytes) -> StyleDraft | None:
    try:
        match json.loads(content):
            case {
                "version": 1,
                "name": str(name),
                "description": str(description),
                "model": str(model),
                "pairs": list(rows),
                "samples": str(samples),
                "uses_samples": bool(uses_samples),
            }:
                pairs = tuple((str(source), str(target)) for source, target in rows)
                return StyleDraft(name, description, model, pairs, samples, uses_samples)
    except (ValueError, TypeError):
        pass
    return None
