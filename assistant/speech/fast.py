"""Whisper on a CPU: openai-whisper's search, over the quicker network of `network.py`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import torch
import whisper
from whisper.decoding import DecodingTask

from assistant.speech.network import Heard, Network

_LANGUAGES = 99  # in every size up to small


class FastWhisper:
    """Has the methods of `ReferenceWhisper`."""

    def __init__(
        self, path: Path, dims: whisper.ModelDimensions, check: Callable[[], None]
    ) -> None:
        self.dims = dims
        self._network = Network(path, dims, check)

    @torch.inference_mode()
    def encode(self, mel: torch.Tensor, sounding: int) -> Heard:
        return self._network.encode(mel, sounding)

    @torch.inference_mode()
    def decode(self, heard: Heard, options: whisper.DecodingOptions) -> whisper.DecodingResult:
        # All that the search asks of a model, once it has features and another source of logits.
        model = SimpleNamespace(
            dims=self.dims,
            is_multilingual=True,
            num_languages=_LANGUAGES,
            decoder=SimpleNamespace(blocks=[]),
            encoder=lambda features: features,
        )
        task = DecodingTask(model, replace(options, fp16=False))
        room = task.sample_begin + task.sample_len
        task.inference = _Inference(self._network, heard, room, task.sot_index)
        task.sot_index = 0  # among the rows that `_Inference` gives
        return task.run(torch.empty(1, 0, 0))[0]

    @torch.inference_mode()
    def attention(self, heard: Heard, tokens: list[int]) -> list[torch.Tensor]:
        scores: list[torch.Tensor] = []
        cache = self._network.empty_cache(len(tokens))
        self._network.decode(torch.tensor(tokens), heard, cache, scores=scores)
        return scores


class _Inference:
    """The logits for one search, of at most `room` tokens."""

    def __init__(self, network: Network, heard: Heard, room: int, opening: int) -> None:
        self._network, self._heard, self._opening = network, heard, opening
        self._cache, self._cached = network.empty_cache(room), 0

    def logits(self, tokens: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
        """Of the last token. At first also of the opening one, which tells if there is speech."""
        start, self._cached = self._cached, tokens.shape[1]
        rows = self._network.decode(tokens[0, start:], self._heard, self._cache, start)
        return self._network.logits(rows if start else rows[[self._opening, -1]])[None]

    def cleanup_caching(self) -> None:
        """The cache goes with this object."""
