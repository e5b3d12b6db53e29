"""Where the Universal Sentence Encoder is kept. Only `download` can use the network.

use/source/      the SavedModel, renamed into place once it has been seen to work
use/formality/   the head that the recipe trained on it
"""

import os
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import ModelError
from assistant.models.disk import delete, file_size, format_size, require_space
from assistant.models.hub import Hub
from assistant.models.installation import locked
from assistant.results import Progress
from assistant.rewriting.universal.process import (
    TITLE,
    FailureError,
    TensorFlowProcess,
    require_extra,
)
from assistant.work import TICK, Work, paced

NAME = "use"
ADDRESS = "https://tfhub.dev/google/universal-sentence-encoder-large/5"
VARIABLE = "INKSHIFT_USE"  # another address, or a folder that is read where it is
GRAPH = "saved_model.pb"
DOWNLOAD = f"run `inkshift models download {NAME}`"

_ROOM = 700_000_000  # bytes
_MOST_BYTES = 3_000_000_000


@dataclass(frozen=True)
class EncoderInstallation:
    root: Path  # the models folder

    @property
    def home(self) -> Path:
        return self.root / NAME

    @property
    def head_folder(self) -> Path:
        return self.home / "formality"

    @property
    def address(self) -> str | None:
        """None if the user has a folder of their own."""
        named = os.environ.get(VARIABLE) or ADDRESS
        return named if named.startswith(("http://", "https://")) else None

    @property
    def folder(self) -> Path:
        folder = self.home / "source" if self.address else Path(os.environ[VARIABLE]).expanduser()
        return folder.absolute()

    def is_present(self) -> bool:
        return bool(file_size(self.folder / GRAPH))

    def size(self) -> int:
        return sum(file_size(path) for path in self.home.rglob("*"))

    def require(self) -> Path:
        require_extra()
        if self.is_present():
            return self.folder
        if self.address:
            raise ModelError(f"{TITLE} is missing; {DOWNLOAD}, or set {VARIABLE} to its folder")
        raise ModelError(
            f"{VARIABLE} names {self.folder}, which holds no {GRAPH}; "
            "name the folder that the model was unpacked into"
        )

    def verify(self) -> Work[None]:
        """Loads it and encodes a sentence. TensorFlow checks the weights' checksums on the way."""
        try:
            with closing(TensorFlowProcess(str(self.require()))) as process:
                while not process.receive(TICK):
                    yield Progress(f"Checking {NAME}")
        except FailureError as error:
            raise ModelError(f"{TITLE} in {self.folder} failed: {error}") from error

    def download(self) -> Work[None]:
        """Fetches nothing if the model is here and works."""
        require_extra()
        if not self.address:
            return paced(self.verify())
        return paced(locked(self.root, NAME, self._download(self.address)))

    def remove(self) -> Work[None]:
        """Never touches a folder of the user's own."""
        return paced(locked(self.root, NAME, self._clear()))

    def _download(self, address: str) -> Work[None]:
        with suppress(ModelError):
            return (yield from self.verify())
        host, draft = Hub(address).host, self.home / ".download.draft"
        failed = f"cannot download {TITLE} from {host}"
        if Hub.from_environment().offline:
            raise ModelError(f"{failed}: HF_HUB_OFFLINE is set")
        require_space(self.root, _ROOM)
        try:
            with closing(TensorFlowProcess(address, draft)) as process:
                while not (reply := process.receive(TICK)):
                    if _size_so_far(draft) > _MOST_BYTES:
                        raise FailureError(f"it is larger than {format_size(_MOST_BYTES)}")
                    yield Progress(f"Downloading {NAME} from {host}")
            delete(self.folder)
            Path(reply["folder"]).rename(self.folder)
        except FailureError as error:
            raise ModelError(
                f"{failed}: {error}; try again, or set {VARIABLE} to a folder that holds it"
            ) from error
        finally:
            delete(draft)

    def _clear(self) -> Work[None]:
        yield Progress(f"Removing {NAME}")
        delete(self.home)


def _size_so_far(folder: Path) -> int:
    """os.walk passes over a folder that is renamed under it."""
    return sum(file_size(Path(at, name)) for at, _, names in os.walk(folder) for name in names)
