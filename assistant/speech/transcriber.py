"""Whisper: up to 30 seconds of speech in, words out."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
import whisper
from safetensors import SafetensorError
from safetensors.torch import load_file
from whisper.tokenizer import get_tokenizer

from assistant.errors import ModelError
from assistant.models.gpu import gpu_failure, release_memory
from assistant.speech.alignment import word_starts
from assistant.speech.conversion import SHAPE_FILE, WEIGHTS_FILE
from assistant.speech.guards import is_invented, without_loops
from assistant.speech.sound import RATE, Samples

T = TypeVar("T")

_PEAK = 0.7  # the level that every phrase is brought to
_TOKENS_A_SECOND = 8  # twice what fast speech needs, so only a loop gets there
_SPARE_TOKENS = 16
_MOST_TOKENS = 190  # Whisper has room for 224, with the words that lead in.
_TEMPERATURES = (0.0, 0.4, 0.8)  # The later ones are tried only to break a loop.


class Abandoned(Exception):
    """The caller no longer wants the result."""


@dataclass(frozen=True)
class Encoded:
    """A phrase after the encoder, which is most of the work. It can be read many times."""

    features: torch.Tensor
    seconds: float


class Transcriber:
    """English only. Not thread-safe. If a GPU fails, the CPU takes over for good."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self._folder, self.device, self._notice = folder, device, ""
        self._on_any_device(self._load)
        # openai-whisper leaves its vocabulary file for the garbage collector to close.
        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            self._tokenizer = get_tokenizer(
                True, num_languages=self._model.num_languages, language="en", task="transcribe"
            )

    def take_notice(self) -> str:
        """The sentence that tells of a change to the CPU, once."""
        notice, self._notice = self._notice, ""
        return notice

    def encode(self, samples: Samples) -> Encoded:
        centred = samples - samples.mean()
        levelled = centred * (_PEAK / max(float(np.abs(centred).max()), 1e-6))
        mel = whisper.log_mel_spectrogram(whisper.pad_or_trim(levelled), self._model.dims.n_mels)

        @torch.no_grad()
        def features() -> torch.Tensor:
            encoded: torch.Tensor = self._model.encoder(self._placed(mel[None]))
            return encoded[0].cpu()

        return Encoded(self._on_any_device(features), len(samples) / RATE)

    def read(self, phrase: Encoded, lead: Sequence[str] = (), prompt: str = "") -> list[str]:
        """The words after `lead`, which the phrase is known to start with. None if it is noise."""
        room = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * phrase.seconds), _MOST_TOKENS)
        known = " ".join(lead)
        for temperature in _TEMPERATURES:
            options = whisper.DecodingOptions(
                language="en",
                temperature=temperature,
                sample_len=room,
                prompt=self._tokens(prompt),
                # After a start in lower case, Whisper tends to leave out all punctuation.
                prefix=self._tokens(known[:1].upper() + known[1:]),
                without_timestamps=True,
            )
            result = self._on_any_device(partial(self._decode, phrase, options))
            if is_invented(result.text, result.no_speech_prob, result.avg_logprob):
                return []
            if len(result.tokens) < room:
                return str(result.text).split()
        return without_loops(result.text.split())

    def starts(self, phrase: Encoded, words: Sequence[str]) -> list[float]:
        """When each of the phrase's words starts, in seconds, give or take a fifth of one."""
        return self._on_any_device(
            lambda: word_starts(
                self._model,
                self._tokenizer,
                self._heads,
                self._placed(phrase.features),
                phrase.seconds,
                words,
            )
        )

    def count_tokens(self, text: str) -> int:
        return len(self._tokens(text))

    @contextmanager
    def unless(self, unwanted: Callable[[], bool]) -> Iterator[None]:
        """Work in this block raises `Abandoned` within one layer of `unwanted` coming true."""

        def check(*_: object) -> None:
            if unwanted():
                raise Abandoned

        parts = [*self._model.encoder.blocks, self._model.decoder]
        hooks = [part.register_forward_pre_hook(check) for part in parts]
        try:
            yield
        finally:
            for hook in hooks:
                hook.remove()

    def _load(self) -> None:
        try:
            shape = json.loads((self._folder / SHAPE_FILE).read_bytes())
            model = whisper.Whisper(whisper.ModelDimensions(**shape["dimensions"]))
            model.load_state_dict(load_file(self._folder / WEIGHTS_FILE), strict=True)
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            cause = " ".join(str(error).split())
            raise ModelError(f"cannot load the speech model in {self._folder}: {cause}") from error
        del model.alignment_heads  # a sparse tensor, which Apple GPUs cannot hold
        self._heads = shape["alignment_heads"]
        self._model = model.to(self.device).eval()

    def _on_any_device(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except RuntimeError as error:
            if self.device == "cpu" or not (failure := gpu_failure(error)):
                raise
        self.device = "cpu"
        self._notice = f"Speech is recognised on the CPU, which is slower, since {failure}."
        self._load()
        release_memory()
        return work()

    def _placed(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device, torch.float16 if self.device == "cuda" else torch.float32)

    def _decode(self, phrase: Encoded, options: whisper.DecodingOptions) -> whisper.DecodingResult:
        features = self._placed(phrase.features)
        options = replace(options, fp16=features.dtype == torch.float16)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            return whisper.decode(self._model, features, options)

    def _tokens(self, text: str) -> list[int]:
        """A user's term is text even if it looks like one of Whisper's own marks."""
        return list(self._tokenizer.encode(f" {text}", disallowed_special=())) if text else []
