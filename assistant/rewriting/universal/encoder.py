"""Sentence vectors from the Universal Sentence Encoder."""

from pathlib import Path

import numpy as np

from assistant.errors import ModelError
from assistant.models.adapter import Matrix
from assistant.rewriting.universal.process import TITLE, FailureError, TensorFlowProcess

_REMEMBERED = 256  # texts; a source is then encoded once for all its candidates


class UniversalEncoder:
    """Starts its process when first called, and again after a failure. Not thread-safe."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()  # which tensorflow-hub cannot take for an address
        self._process: TensorFlowProcess | None = None
        self._known: dict[str, Matrix] = {}

    def __call__(self, text: str) -> Matrix:
        if text not in self._known:
            if len(self._known) >= _REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[text] = self.many([text])[0]
        return self._known[text]

    def many(self, texts: list[str]) -> Matrix:
        """One row for each text."""
        try:
            if not self._process:
                self._process = TensorFlowProcess(str(self.folder))
                self._process.receive()
            self._process.send(texts)
            return np.array(self._process.receive()["vectors"], dtype=np.float32)
        except BaseException as error:
            self.close()  # After an interrupt too, or its late reply would answer the next text.
            if isinstance(error, FailureError):
                raise ModelError(f"{TITLE} in {self.folder} failed: {error}") from error
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None
