"""Runs an exported text encoder."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.models.adapter import Matrix
from assistant.models.runtimes.embeddings import Embeddings
from assistant.models.runtimes.session import open_session

_MAX_TOKENS = 512  # the encoders' limit; `parts` keeps ordinary text far below it


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder)
        self._embeddings = Embeddings(folder)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def __call__(self, text: str, second: str | None = None) -> Matrix:
        """The graph's output for one text or one pair. Nothing is batched, so that a score never
        depends on what it was computed beside."""
        tokens = self._tokenizer.encode(text, second).ids
        inputs = {
            "embedded": self._embeddings.look_up(tokens)[None],
            "mask": np.ones((1, len(tokens)), dtype=np.int64),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])
