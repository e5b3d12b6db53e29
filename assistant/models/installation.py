"""One model's place on disk, and the changes that can be made to it.

NAME/source/      the published files, each put there only once its hash is right
NAME/converted/   the converter's output, renamed into place when whole
NAME/partial/     downloads in progress, named by hash
NAME.lock         held by whichever process is changing NAME
"""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from assistant.models import receipts
from assistant.models.converting import convert
from assistant.models.disk import delete, file_size, require_space, writing_to
from assistant.models.download import download
from assistant.models.files import adopt
from assistant.models.hub import Hub
from assistant.models.manifest import File, Model
from assistant.results import Progress
from assistant.work import TICK, Work


class State(StrEnum):
    READY = "ready"
    MISSING = "missing"
    INCOMPLETE = "incomplete"
    OUTDATED = "outdated"
    DAMAGED = "damaged"


@dataclass(frozen=True)
class Installation:
    root: Path
    model: Model

    @property
    def home(self) -> Path:
        return self.root / self.model.name

    @property
    def source(self) -> Path:
        return self.home / "source"

    @property
    def converted(self) -> Path:
        return self.home / "converted"

    def part(self, file: File) -> Path:
        return self.home / "partial" / file.sha256

    def size(self) -> int:
        return sum(file_size(path) for path in self.home.rglob("*"))

    def lacking(self, *, full: bool = False) -> Work[list[File]]:
        """The published files that are absent or wrong."""
        activity = f"Checking {self.model.name}"
        return receipts.faulty(self.source, self.model.files, activity, full=full)

    def state(self, converted: bool, *, full: bool = False) -> Work[State]:
        if converted:
            return (yield from self._converted_state(full))
        lacking = yield from self.lacking(full=full)
        if not lacking:
            return State.READY
        if any(file_size(self.source / file.name) for file in lacking):
            return State.DAMAGED
        if lacking != list(self.model.files) or any(file_size(self.part(f)) for f in lacking):
            return State.INCOMPLETE
        return State.MISSING

    def _converted_state(self, full: bool) -> Work[State]:
        receipt = receipts.read_receipt(self.converted)
        if receipt is None:
            with suppress(OSError):
                if self.converted.exists():
                    return State.DAMAGED
            return State.MISSING
        recipe, files = receipt
        if recipe != receipts.recipe(self.model):
            return State.OUTDATED
        activity = f"Checking {self.model.name}"
        faults = yield from receipts.faulty(self.converted, files, activity, full=full)
        return State.DAMAGED if faults else State.READY

    def locked(self, change: Work[None]) -> Work[None]:
        """Make a change once no other process is making one. The methods below need this."""
        return locked(self.root, self.model.name, change)

    def fetch(self, hub: Hub) -> Work[None]:
        """Complete the published files, from the user's cache where possible."""
        wanted = []
        for file in (yield from self.lacking()):
            activity = f"Taking {self.model.name} from the Hugging Face cache"
            cached = hub.cached(self.model, file)
            if not (yield from self.adopt_file(file, cached, activity, link=True)):
                wanted.append(file)
        done, total = 0, sum(file.size for file in wanted)
        for file in wanted:
            part = self.part(file)
            delete(self.source / file.name)
            require_space(self.root, file.size - file_size(part))
            start = Progress(f"Downloading {self.model.name}", done, total)
            yield from download(hub, self.model, file, part, start)
            part.replace(self.source / file.name)
            receipts.remember(self.source, file)
            done += file.size
        delete(self.home / "partial")

    def adopt_file(
        self, file: File, candidates: Sequence[Path], activity: str, *, link: bool
    ) -> Work[bool]:
        adopted = yield from adopt(file, candidates, self.source / file.name, activity, link=link)
        if adopted:
            receipts.remember(self.source, file)
            self.part(file).unlink(missing_ok=True)
        return adopted

    def convert(self) -> Work[None]:
        """Convert the published files, which must be ready."""
        with self._draft() as draft:
            require_space(self.root, self.model.conversion.size)
            files = yield from convert(self.model, self.source, draft, self.home / "conversion.log")
            self._publish(draft, files)

    def adopt_conversion(self, folder: Path, files: Sequence[File], activity: str) -> Work[bool]:
        with self._draft() as draft:
            require_space(self.root, sum(file.size for file in files))
            for file in files:
                found = [folder / file.name]
                if not (yield from adopt(file, found, draft / file.name, activity, link=False)):
                    return False
            self._publish(draft, files)
        return True

    def clear(self) -> Work[None]:
        yield Progress(f"Removing {self.model.name}")
        delete(self.home)

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        draft = self.home / f".{uuid.uuid4().hex}.draft"
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _publish(self, draft: Path, files: Sequence[File]) -> None:
        receipts.write_receipt(draft, self.model, files)
        delete(self.converted)
        draft.rename(self.converted)


def locked(root: Path, name: str, change: Work[None]) -> Work[None]:
    """Waits its turn, and first clears the drafts that a killed process left."""
    from filelock import FileLock, Timeout  # slow to import, and most runs change nothing

    # A generator may be closed on another thread than the one that started it.
    lock = FileLock(root / f"{name}.lock", thread_local=False)
    home = root / name
    with writing_to(root):
        root.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=TICK)
            except Timeout:
                yield Progress(f"Waiting for another Inkshift to finish with {name}")
        try:
            for stale in [*home.glob(".*.draft"), *home.glob("source/.*.draft")]:
                delete(stale)
            yield from change
        finally:
            lock.release()
