"""Runs an exported text encoder."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from assistant.models.adapter import Matrix
from assistant.models.runtimes.embeddings import Embeddings
from assistant.models.runtimes.session import open_session

_MAX_TOKENS = 512  # the encoders' limit; `parts` keeps ordinary text far below it


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder)
        self._embeddings = Embeddings(folder)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_MAX_TOKENS)

    def __call__(self, text: str) -> Matrix:
        return self.run(self.tokenizer.encode(text).ids)[0]

    def run(self, tokens: list[int], **others: Matrix) -> list[Matrix]:
        """The graph's outputs for one text. Nothing is batched, so that a score never depends on
        what it was computed beside."""
        inputs: dict[str, NDArray[Any]] = {
            "embedded": self._embeddings.look_up(tokens),
            "mask": np.ones(len(tokens), dtype=np.int64),
            **others,
        }
        outputs = self._session.run(None, {name: each[None] for name, each in inputs.items()})
        return [np.asarray(output[0]) for output in outputs]
