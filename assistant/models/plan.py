"""What installing would do, for the user to agree to."""

from dataclasses import dataclass
from pathlib import Path

from assistant.models.disk import format_size
from assistant.models.manifest import File, Model


@dataclass(frozen=True)
class Step:
    model: Model
    downloads: tuple[File, ...]
    download_bytes: int  # less what an interrupted download already holds
    cached_bytes: int  # taken from the user's Hugging Face cache
    converts: bool
    disk_bytes: int


@dataclass(frozen=True)
class Plan:
    """False if everything is ready."""

    steps: tuple[Step, ...]
    host: str
    folder: Path

    def __bool__(self) -> bool:
        return bool(self.steps)

    @property
    def download_bytes(self) -> int:
        return sum(step.download_bytes for step in self.steps)

    @property
    def disk_bytes(self) -> int:
        return sum(step.disk_bytes for step in self.steps)

    @property
    def description(self) -> str:
        """A few lines of plain text."""
        if not self:
            return "The models are ready."
        if self.download_bytes:
            first = f"Inkshift needs to download {format_size(self.download_bytes)}"
            first += f" from {self.host}, once:"
        else:
            first = "Inkshift needs to prepare its models, once, with nothing to download:"
        last = f"This takes {format_size(self.disk_bytes)} of disk space in {self.folder}."
        return "\n".join([first, *map(_describe, self.steps), last])


def _describe(step: Step) -> str:
    actions = []
    if step.download_bytes:
        actions.append(f"download {format_size(step.download_bytes)}")
    if step.cached_bytes:
        actions.append(f"take {format_size(step.cached_bytes)} from your Hugging Face cache")
    if step.converts:
        actions.append("convert it")
    model = step.model
    work = ", then ".join(actions) or "check it"
    return f"  {model.name} ({model.repository}, {model.licence}): {work}"
