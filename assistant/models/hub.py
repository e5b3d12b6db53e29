"""The Hugging Face Hub as the user has set it up, and their cache of it. No network here."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from assistant.models.disk import file_size
from assistant.models.manifest import File, Model


@dataclass(frozen=True)
class Hub:
    endpoint: str = "https://huggingface.co"
    cache: Path | None = None
    offline: bool = False
    connect_timeout: float = 8  # seconds, name look-up included
    read_timeout: float = 30  # seconds of silence
    retry_pause: float = 1  # seconds

    @classmethod
    def from_environment(cls) -> Self:
        """Reads the variables of huggingface_hub, which itself reads them only on import."""
        get = os.environ.get
        home = get("HF_HOME") or f"{get('XDG_CACHE_HOME') or '~/.cache'}/huggingface"
        cache = get("HF_HUB_CACHE") or get("HUGGINGFACE_HUB_CACHE") or f"{home}/hub"
        timeout = get("HF_HUB_DOWNLOAD_TIMEOUT", "")
        return cls(
            endpoint=(get("HF_ENDPOINT") or cls.endpoint).rstrip("/"),
            cache=Path(os.path.expandvars(cache)).expanduser(),
            offline=get("HF_HUB_OFFLINE", "").lower() in {"1", "on", "yes", "true"},
            read_timeout=(timeout.isdecimal() and int(timeout)) or cls.read_timeout,
        )

    @property
    def host(self) -> str:
        """For messages, so without any password."""
        return self.endpoint.split("://")[-1].split("/")[0].split("@")[-1]

    def url(self, model: Model, file: File) -> str:
        return f"{self.endpoint}/{model.repository}/resolve/{model.revision}/{file.name}"

    def cached(self, model: Model, file: File) -> list[Path]:
        """Files of the right name and size, from any revision. They have yet to be hashed."""
        if self.cache is not None:
            repository = self.cache / f"models--{model.repository.replace('/', '--')}"
            with suppress(OSError):
                paths = {path.resolve() for path in repository.glob(f"snapshots/*/{file.name}")}
                return sorted(path for path in paths if file_size(path) == file.size)
        return []
